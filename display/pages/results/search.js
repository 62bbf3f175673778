// Finding a name as a spectator would type it: in any case, and without its accents.

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const PLAIN = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ħ: "h",
  ς: "σ",
};

/** @param {string} text */
function plain(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’`]/g, "");
  return [...bare].map((letter) => PLAIN[letter] ?? letter).join("");
}

/** Whether every word that was typed is somewhere in the fields. @param {string} typed @param {string[]} fields */
export function found(typed, ...fields) {
  const text = plain(fields.join(" "));
  return plain(typed)
    .split(/[\s,-]+/)
    .every((word) => text.includes(word));
}
