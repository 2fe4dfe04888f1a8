// A list that holds still, so that a press lands on the item that was read.
import { html, useRef, useState } from './html.js';
import { number } from './format.js';

/**
 * Gives its child, a function, the items to draw. While the list holds, each keeps its place: one that has left is marked
 * `gone`, and new ones wait behind a button. It holds while it is pointed at or has a dialog open. A `firm` list, whose
 * buttons act at once, always holds, since a finger gives no warning.
 */
export function Steady({ items, firm, empty, idOf = (item) => item.id ?? JSON.stringify(item), children }) {
  const box = useRef();
  const shown = useRef([]);
  const [, redraw] = useState();
  const holds = box.current?.querySelector('dialog') || (items.length > 0 && (firm || box.current?.matches(':hover')));
  const fresh = new Map(items.map((item) => [idOf(item), item]));
  shown.current = holds && shown.current.length ? shown.current.map((item) => fresh.get(idOf(item)) ?? { ...item, gone: true }) : items;
  const waiting = fresh.size - new Set(shown.current.filter((item) => !item.gone).map(idOf)).size;
  const catchUp = () => {
    shown.current = [];
    redraw({});
  };
  if (!shown.current.length) return empty;
  return html`<div ref=${box} class="steady">
    <div class="news" role="status">${waiting > 0 && html`<button type="button" class="primary" onClick=${catchUp}>Show ${number(waiting)} more</button>`}</div>
    ${children(shown.current)}
  </div>`;
}
