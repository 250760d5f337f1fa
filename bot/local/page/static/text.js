// Draws the markdown that the table has parsed.

import { element } from "./dom.js";

const TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strike: "s",
  code: "code",
  block: "pre",
  small: "small",
};
const CHANNEL_LINK = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)/;

export function drawText(parts) {
  return parts.map((part, at) => {
    // A code block ends its own line.
    if (typeof part === "string") return parts[at - 1]?.style === "block" ? part.replace(/^\n/, "") : part;
    if (part.style === "link") return drawLink(part.url, drawText(part.parts));
    return element(TAGS[part.style] ?? "span", { className: part.style }, drawText(part.parts));
  });
}

/** A link into the simulated Discord leads to that channel on this page. */
export function drawLink(url, children) {
  const channel = CHANNEL_LINK.exec(url)?.[1];
  if (!channel) {
    const properties = { href: url, target: "_blank", rel: "noreferrer" };
    return /^https?:/.test(url) ? element("a", properties, children) : element("span", {}, children);
  }
  const place = new URLSearchParams(location.hash.slice(1));
  place.set("channel", channel);
  return element("a", { href: `#${place}` }, children[0] === url ? "Go to the channel" : children);
}
