// Keeps the newest reply in view as the page changes size, until the reader scrolls away.

import { byId } from "./dom.js";

const NEAR = 40;
const scroller = byId("scroller");
const list = byId("messages");
let following = true;
let replyId = null;
let placedAt = 0;

const bottom = () => scroller.scrollHeight - scroller.clientHeight;

/** Follow the message with this id, or else the newest. */
export function follow(id = null) {
  following = true;
  replyId = id;
  keepInView();
}

export function keepInView() {
  const reply = [...list.children].find((node) => node.dataset.id === replyId);
  const node = reply ?? list.lastElementChild;
  if (!following || !node) return;
  fitPicture(node);
  const end = node.offsetTop + node.offsetHeight - scroller.clientHeight;
  // A message that is taller than the window is read from its top, but a card is played from its foot.
  const top = node.querySelector(".picture ~ .controls") ? Math.max(node.offsetTop, end) : node.offsetTop;
  scroller.scrollTop = Math.min(top, reply ? Math.max(end, scroller.scrollTop) : bottom());
  placedAt = scroller.scrollTop;
}

// On a wide screen a map gives way, so that the words above it and the buttons below it show together.
function fitPicture(node) {
  const picture = node.querySelector(".picture");
  if (!picture) return;
  const room = scroller.clientHeight - (node.offsetHeight - picture.offsetHeight) - 2;
  picture.style.setProperty("--room", `${room}px`);
}

/** Something new has come: a reader who is following moves on to it. */
export function followNewest() {
  replyId = null;
  keepInView();
}

/** Make a change above the window without moving what is in it. */
export async function holdPlace(change) {
  following = false;
  const fromBottom = bottom() - scroller.scrollTop;
  await change();
  scroller.scrollTop = bottom() - fromBottom;
}

scroller.addEventListener("scroll", () => {
  if (scroller.scrollTop === placedAt) return;
  placedAt = scroller.scrollTop;
  following = bottom() - placedAt < NEAR;
  replyId = null;
});
const sizes = new ResizeObserver(() => requestAnimationFrame(keepInView));
sizes.observe(scroller);
sizes.observe(list);
