/** A key's name, with letters in lower case. Those of other scripts go by their place on QWERTY. */
export function shortcutKey({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (key.length > 1) return key;
  const isLatin = /[\p{Script=Latin}\p{ASCII}]/u.test(key);
  return (isLatin || !code.startsWith("Key") ? key : code.slice(3)).toLowerCase();
}
