import { useEffect, useState } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { readJson } from '../../lib/format.js';

const RECONNECT_MILLIS = 3000;

/** `{run, steps, error}`, kept up to date by the server. */
export function useLiveRun(id) {
  const [state, setState] = useState({ steps: [] });
  useEffect(() => {
    let source;
    let timer;
    let lastStep = 0;
    let left = false;
    const connect = () => {
      source = new EventSource(path`api/runs/${id}/stream?after=${lastStep}`);
      source.addEventListener('run', ({ data }) => setState((old) => ({ steps: old.steps, run: readJson(data) })));
      source.addEventListener('step', ({ data }) => {
        const step = readJson(data);
        lastStep = step.number;
        setState((old) => ({ ...old, steps: [...old.steps, step] }));
      });
      source.addEventListener('end', () => source.close());
      source.onerror = () => source.readyState === EventSource.CLOSED && explain();
    };
    // The browser resumes a dropped stream by itself. After a refusal it gives up, and does not say what that was.
    const explain = async () => {
      const error = await api('GET', path`runs/${id}`).then(() => null, (failure) => failure);
      setState((old) => ({ ...old, error }));
      if (!left && ![401, 404].includes(error?.status)) timer = setTimeout(connect, RECONNECT_MILLIS);
    };
    connect();
    return () => {
      left = true;
      source.close();
      clearTimeout(timer);
    };
  }, [id]);
  return state;
}
