// A page describes what it wants with h(), and patch() changes only what differs. A button thus
// stays the same element under a finger while the clock beside it runs. Strings are always text.

/**
 * @typedef {Record<string, unknown>} Props Attributes, and also `key` (identity among siblings),
 *   `vars` (CSS custom properties) and `onclick` and the like.
 * @typedef {{name: string, tag: string, props: Props, children: (Tree | string)[]}} Tree
 * @typedef {Tree | string | number | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Tree>} */
const drawn = new WeakMap();

/**
 * @param {string} name A tag and its classes, as in `p.note.bad`.
 * @param {Props} props
 * @param {...(Child | Child[])} content
 * @returns {Tree}
 */
export function h(name, props = {}, ...content) {
  const [tag, ...classes] = name.split(".");
  if (props.class) classes.push(String(props.class));
  const all = { ...props, class: classes.join(" ") || null };
  return { name, tag, props: all, children: flat(content) };
}

/** @param {(Child | Child[])[]} content */
function flat(content) {
  return content.flat().flatMap((child) => {
    if (child == null || child === false || child === "") return [];
    return [typeof child === "number" ? String(child) : child];
  });
}

/**
 * @param {Element} parent
 * @param {...(Child | Child[])} content
 */
export function patch(parent, ...content) {
  const spare = [...parent.childNodes];
  const trees = flat(content);
  /** @param {Tree | string} tree @param {"name" | "tag"} likeness */
  const take = (tree, likeness) => {
    const found = spare.findIndex((node) => fits(node, tree, likeness));
    return found < 0 ? null : spare.splice(found, 1)[0];
  };
  // Namesakes go first, or a sibling that comes or goes would pass its element to the next.
  const nodes = trees
    .map((tree) => take(tree, "name"))
    .map((node, index) => node ?? take(trees[index], "tag") ?? create(trees[index], parent));
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    const tree = trees[index];
    if (typeof tree !== "string") update(/** @type {HTMLElement} */ (node), tree);
    else if (node.textContent !== tree) node.textContent = tree;
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @param {Node} node @param {Tree | string} tree @param {"name" | "tag"} likeness */
function fits(node, tree, likeness) {
  if (typeof tree === "string") return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old?.[likeness] === tree[likeness] && old.props.key === tree.props.key;
}

/** @param {Tree | string} tree @param {Element} parent @returns {ChildNode} */
function create(tree, parent) {
  if (typeof tree === "string") return document.createTextNode(tree);
  if (tree.tag !== "svg" && parent.namespaceURI !== SVG) return document.createElement(tree.tag);
  return document.createElementNS(SVG, tree.tag);
}

/** @param {HTMLElement} element @param {Tree} tree */
function update(element, tree) {
  if (drawn.get(element) === tree) return; // A page may keep a large tree that has not changed.
  const old = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...old, ...tree.props })) {
    const value = tree.props[name];
    if (name === "key" || value === old[name]) continue;
    if (name === "vars") setVars(element, value ?? {});
    else if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  drawn.set(element, tree);
  patch(element, tree.children);
}

/** @param {HTMLElement} element @param {object} vars */
function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}
