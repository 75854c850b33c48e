"""Knows a sheet's columns by their usual names, in our languages and in other card tools."""

import re
import unicodedata

_NAMES = {
    "count": "count, qty, quantity, copies, duplication, card count, number of copies, anzahl, "
    "menge, kopien, cantidad, copias, quantite, exemplaires, quantita, copie, quantidade, aantal",
    "private": "id, card id, uuid, note, notes, comment, comments, designer notes, todo, notiz, "
    "remark, remarks, "
    "notizen, kommentar, kommentare, anmerkung, anmerkungen, bemerkung, bemerkungen, notas, "
    "comentario, comentarios, commentaire, commentaires, remarque, remarques, commento, commenti, "
    "observacoes, notities, opmerking, opmerkingen",
    "colour": "colour, color, card colour, card color, background, background colour, "
    "background color, bgcolor, farbe, couleur, colore, cor, kleur",
    "name": "name, title, card, card name, card title, titel, nombre, titulo, nom, titre, nome, "
    "titolo, naam",
    "type": "type, card type, kind, category, class, faction, suit, typ, kategorie, tipo, "
    "categoria, categorie, soort",
    "cost": "cost, mana, mana cost, price, kosten, preis, coste, costo, precio, cout, prix, custo",
    "art": "art, artwork, picture, image, img, photo, icon, illustration, bild, foto, imagen, "
    "ilustracion, immagine, imagem, afbeelding",
    "rules": "rules, rule, text, rules text, card text, description, desc, effect, ability, body, "
    "fact, regel, regeln, beschreibung, effekt, texto, reglas, descripcion, efecto, texte, regles, "
    "effet, testo, regole, descrizione, effetto, regras, descricao, efeito, tekst, beschrijving",
    "flavour": "flavour, flavor, flavour text, flavor text, quote, lore, zitat, cita, citation",
}
_MEANINGS = {name: meaning for meaning, names in _NAMES.items() for name in names.split(", ")}

_COLOUR_WORDS = {
    "#b5432e": "red rot rojo rouge rosso vermelho rood",
    "#23629e": "blue blau azul bleu blu blauw",
    "#36784a": "green grun verde vert groen",
    "#e6b422": "yellow gelb amarillo jaune giallo amarelo geel",
    "#65449b": "purple lila violett morado violet viola roxo paars",
    "#cf6a1a": "orange naranja arancione laranja oranje",
    "#7a5436": "brown braun marron marrone marrom bruin",
    "#c9508a": "pink rosa rose roze",
    "#66707a": "grey gray grau gris grigio cinza grijs",
    "#26242e": "black schwarz negro noir nero preto zwart",
    "#e9e4d8": "white weiss blanco blanc bianco branco wit",
}
_COLOURS = {word: code for code, words in _COLOUR_WORDS.items() for word in words.split()}


def meaning(column: str) -> str | None:
    """What a column of that name usually holds.

    >>> meaning("@count"), meaning("Quantité"), meaning("Flavor_Text"), meaning("Attack")
    ('count', 'count', 'flavour', None)
    """
    return _MEANINGS.get(_bare(column))


def colour_called(word: str) -> str | None:
    """A printable shade of a basic colour."""
    return _COLOURS.get(_bare(word))


def _bare(name: str) -> str:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+", unaccented))
