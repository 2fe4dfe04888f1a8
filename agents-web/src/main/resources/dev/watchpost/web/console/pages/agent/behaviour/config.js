// The stored config, and the one way that the canvas changes it.
import { createContext, useContext, useRef, useState } from '../../../lib/html.js';
import { api, ApiError, path, useGet } from '../../../lib/api.js';
import { mergePatch } from './document.js';

export const Canvas = createContext();

export const useCanvas = () => useContext(Canvas);

/**
 * `save(done, edit)` has `edit` change a copy of the document, stores the difference, and says `done`; it throws if it
 * fails. `apply` is the same for a control with no form to show a failure in. Saves go one at a time, and the
 * last can be undone unless it is `final`.
 */
export function useConfig(slug) {
  const resource = path`agents/${slug}/config`;
  const first = useGet(resource);
  const [later, setLater] = useState();
  const [news, setNews] = useState();
  const latest = useRef();
  const queue = useRef(Promise.resolve());
  const show = (config) => setLater((latest.current = config));

  async function send(done, edit, final) {
    const { document: before, version } = latest.current ?? first.data;
    const after = structuredClone(before);
    edit(after);
    const patch = mergePatch(before, after);
    if (!patch) return;
    setNews();
    try {
      show(await api('PATCH', `${resource}?version=${version}`, patch));
    } catch (error) {
      if (error.status !== 409) throw error;
      show(await api('GET', resource));
      const { author, version: newer } = latest.current;
      // Said here too, since the other edit may have removed the very form that is waiting.
      setNews({ failed: true, text: `Not saved: ${author} saved version ${newer} first. The canvas now shows it.` });
      throw new ApiError(409, { detail: 'Someone else saved first. What you typed is kept: check it, and save again.' });
    }
    setNews({ text: `${done}.`, undo: !final && (() => apply(`Undone: ${done}`, (document) => Object.assign(document, before), true)) });
  }

  function save(done, edit, final) {
    const sent = queue.current.then(() => send(done, edit, final));
    queue.current = sent.catch(() => {});
    return sent;
  }

  const apply = (done, edit, final) => save(done, edit, final).catch((error) => error.status === 409 || setNews({ failed: true, text: error.message }));
  return { loaded: { ...first, data: later ?? first.data }, save, apply, news };
}
