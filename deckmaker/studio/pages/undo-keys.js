// The keys for undo and redo, which are the same for the deck and in the picture editor.

// "undo", "redo", or null for any other key.
export function stepAskedFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = (ctrlKey || metaKey) && !altKey && key.toLowerCase();
  if (letter !== "z" && letter !== "y") return null;
  return letter === "y" || shiftKey ? "redo" : "undo";
}
