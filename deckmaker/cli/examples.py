"""What --help begins with. The options that a command's examples use are listed first."""

_FROM_A_LIST = {
    "Your words and their pictures": "--words words.txt --language es --illustrate mixed",
    "Questions and answers": "--pairs tables.csv --paper letter -o class.pdf",
    "Built-in pictures and their names": "--icons animals",
}

EXAMPLES: dict[str, dict[str, str]] = {
    "spotit": {
        "A small deck for young children": "--icons animals --symbols 5",
        "A gift from photos": "--icons photos --crop face --ring --use-all --box --save gift.deck",
        "Your words and their pictures": "--words words.txt --language es --illustrate mixed",
        "Times tables for two groups": "--pairs tables.csv --copies 2 --paper letter -o class.pdf",
    },
    "proset": {"The deck, with backs and rule cards": "--backs --rules --paper letter"},
    "hamilternion": {
        "The deck, with rule cards": "--four-colour --rules --paper letter",
        "An ordinary pack, with photos on the court cards": "--plain --courts photos",
    },
    "memory": _FROM_A_LIST,
    "bingo": _FROM_A_LIST | {"Small boards for a group": "--icons food --grid 3 --boards 6"},
    "dominoes": _FROM_A_LIST,
    "flashcards": _FROM_A_LIST,
    "cards": {
        "Write a template and a sample sheet, to edit": "--starter my-game --template game",
        "Print them": "my-game/game.csv --template my-game/game.svg -o my-game.pdf",
    },
    "build": {
        "Print a saved deck on other paper": "gift.deck --paper letter -o gift.pdf",
        "Reprint two lost cards": "gift.deck --only 2,5",
    },
    "handout vocabulary": _FROM_A_LIST,
}
