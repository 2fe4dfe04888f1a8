// Reordering a list of cases or branches, by dragging and by keyboard.
import { html, useEffect, useLayoutEffect, useRef, useState } from '../../../lib/html.js';
import Sortable from '../../../vendor/sortable.js';
import { useCanvas } from './config.js';
import { arranged, isMovable } from './document.js';
import { Icon } from './icons.js';

const STEPS = { ArrowUp: -1, ArrowDown: 1 };

const keysOf = (nodes) => nodes.map((node) => node.key);

function useDragging(list, kind, nodes, onDrop) {
  const now = useRef();
  now.current = { nodes, onDrop };
  useEffect(() => {
    const rows = () => [...list.current.querySelectorAll(':scope > [data-key]:not(.sortable-drag)')];
    const order = () => rows().map((row) => row.dataset.key);
    const lay = (keys) => keys.forEach((key, i) => {
      const all = rows();
      if (all[i].dataset.key !== key) all[i].before(all.find((row) => row.dataset.key === key));
    });
    const sortable = Sortable.create(list.current, {
      handle: `.grip[data-moves=${kind}]`,
      forceFallback: true,
      fallbackTolerance: 4,
      // Puts back what cannot be moved, so that the list shows what a drop would give.
      onChange: () => lay(keysOf(arranged(now.current.nodes, order()))),
      onEnd: ({ item }) => {
        const dropped = order();
        // Preact owns these rows, and must find them where it left them.
        lay(keysOf(now.current.nodes));
        now.current.onDrop(item.dataset.key, dropped);
      },
    });
    return () => sortable.destroy();
  }, []);
}

/**
 * Gives the ref for a list whose rows have `data-key`, its nodes in the order to show, and `grip(node)`, a row's handle.
 * `rearrange(document, keys)` makes the edit. A whole move is one save, so no order on the way is ever in force.
 */
export function useReorder(kind, stored, rearrange) {
  const { editable, apply, announce } = useCanvas();
  const list = useRef();
  const lastGrip = useRef();
  const [preview, setPreview] = useState();
  const [held, setHeld] = useState();
  const nodes = preview ? arranged(stored, preview) : stored;
  const movable = keysOf(nodes.filter(isMovable));

  async function drop(key, order) {
    setHeld();
    setPreview(order);
    await apply(`Moved ${stored.find((node) => node.key === key).label}`, (document) => rearrange(document, order));
    setPreview((shown) => (shown === order ? undefined : shown));
  }

  function move(node, step) {
    const to = Math.min(Math.max(movable.indexOf(node.key) + step, 0), movable.length - 1);
    setHeld(node.key);
    setPreview(movable.filter((key) => key !== node.key).toSpliced(to, 0, node.key));
    announce(`${node.label} is ${to + 1} of ${movable.length}. Arrow keys move it, Enter drops it, Escape cancels.`);
  }

  function cancel() {
    setHeld();
    setPreview();
    announce('The move was cancelled.');
  }

  function onKeyDown(event, node) {
    if (event.key in STEPS) move(node, STEPS[event.key]);
    else if (event.key === 'Enter' || event.key === ' ') held === node.key ? drop(node.key, movable) : move(node, 0);
    else if (event.key === 'Escape' && held) cancel();
    else return;
    event.preventDefault();
    lastGrip.current = event.currentTarget;
  }

  useDragging(list, kind, nodes, drop);
  // A row loses the focus when it is moved in the page.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) lastGrip.current?.focus();
    if (!preview) lastGrip.current = undefined;
  }, [preview]);

  const grip = (node) => editable && isMovable(node) && movable.length > 1 && html`
    <button type="button" class="grip" data-moves=${kind} aria-label="Move ${node.label}" aria-pressed=${held === node.key}
      title="Drag, or press the arrow keys and then Enter" onKeyDown=${(event) => onKeyDown(event, node)}
      onBlur=${(event) => held && event.relatedTarget && cancel()}><${Icon} name="grip" /></button>`;
  return { list, nodes, grip };
}
