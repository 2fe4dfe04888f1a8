// Calls to the API, and the hooks that keep their results. URLs are relative, so the console works under any path.
import { createContext, useContext, useEffect, useRef, useState } from './html.js';
import { readJson } from './format.js';

/** A failed call: `status` is 0 if the server was not reached, and `errors` lists `{path, message}`. */
export class ApiError extends Error {
  constructor(status, { detail, errors = [] }) {
    super(detail);
    Object.assign(this, { status, errors });
  }
}

/** A path or link with its values encoded: path`agents/${slug}`. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** A path with those of the parameters that have a value. */
export function withQuery(base, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value || value === 0));
  return query.size ? `${base}${base.includes('?') ? '&' : '?'}${query}` : base;
}

export async function api(method, resource, body) {
  const sent = body === undefined ? {} : { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`api/${resource}`, { method, ...sent }).catch(() => {
    throw new ApiError(0, { detail: 'The server cannot be reached.' });
  });
  if (response.ok) return response.status === 204 ? null : readJson(await response.text());
  if (response.status === 401 && resource !== 'session') dispatchEvent(new Event('signedout'));
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, { detail: `The server answered ${response.status}.`, ...problem });
}

/** Every item of a paged list that is known to be short. */
export async function everyItem(resource, cursor) {
  const page = await api('GET', withQuery(resource, { limit: 1000, cursor }));
  return page.next ? [...page.items, ...(await everyItem(resource, page.next))] : page.items;
}

/** `{data, error, reload}` of a loader, which runs again when the key changes and every `refresh` seconds. */
export function useLoader(key, load, refresh) {
  const [state, setState] = useState({});
  const latest = useRef(0);
  const reload = async () => {
    const turn = ++latest.current;
    const outcome = await load().then((data) => ({ data }), (error) => ({ error }));
    if (turn === latest.current) setState((old) => ({ key, data: old.key === key ? old.data : undefined, ...outcome }));
  };
  useEffect(() => {
    reload();
    const timer = refresh && setInterval(() => document.hidden || reload(), refresh * 1000);
    return () => clearInterval(timer);
  }, [key]);
  return { ...(state.key === key ? state : {}), reload };
}

export const useGet = (resource, refresh) => useLoader(resource, () => api('GET', resource), refresh);

export const useEveryItem = (resource, refresh) => useLoader(resource, () => everyItem(resource), refresh);

/** `{run, busy, error}` of something that a person sets off. `run` never throws, and does nothing while it is busy. */
export function useAction(action) {
  const [state, setState] = useState({});
  const running = useRef(false);
  const run = async (...given) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action(...given);
      setState({});
    } catch (error) {
      setState({ error });
    } finally {
      running.current = false;
    }
  };
  return { ...state, run };
}

export const Session = createContext();

export const useIsOperator = () => useContext(Session).user.role === 'operator';

/** The name and kind of each agent and workflow, by slug. */
export const Directory = createContext(new Map());
