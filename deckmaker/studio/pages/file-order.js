// Sorts files as `natural_key` does, so that a folder deals the same cards as on the command line.

const sortKey = ({ path }) =>
  path
    .replace(/\.\w+$/, "")
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("/", "\0")
    .replace(/\d+/g, (digits) => `\x01${digits.padStart(100, "0")}`)
    .concat("\0\0", path);

export const inOrder = (a, b) => (sortKey(a) < sortKey(b) ? -1 : 1);
