// What follows from the browser's language and country.

// Where Unicode's locale data gives US Letter.
const ON_LETTER = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split(" ");

export const localPaper = () =>
  ON_LETTER.includes(new Intl.Locale(navigator.language).region) ? "letter" : "a4";
