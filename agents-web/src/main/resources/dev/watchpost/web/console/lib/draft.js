// What has been typed into a form and not yet saved. A draft holds only the fields that were touched, each with what it
// was then. So the other fields follow what is stored, and a field that somebody else changed meanwhile is a known clash.
import { useContext, useRef, useState } from './html.js';
import { Session } from './api.js';
import { readJson } from './format.js';

const PREFIX = 'watchpost-draft';

const same = (one, other) => JSON.stringify(one ?? '') === JSON.stringify(other ?? '');

/** Drafts last as long as the browser's tab. Where storage is full or forbidden, they last as long as their form. */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const read = (place) => (place && stored((storage) => readJson(storage.getItem(place)))) || {};

const write = (place, edits) =>
  place && stored((storage) => (Object.keys(edits).length ? storage.setItem(place, JSON.stringify(edits)) : storage.removeItem(place)));

/** Whoever signs in next at this browser is not shown another's draft. */
function usePlace(key) {
  const user = useContext(Session)?.user;
  return key && user && JSON.stringify([PREFIX, location.pathname, user.tenant, user.name, key]);
}

export const forgetDrafts = () =>
  stored((storage) => Object.keys(storage).filter((place) => place.includes(PREFIX)).forEach((place) => storage.removeItem(place)));

export const useHasDraft = (key) => Object.keys(read(usePlace(key))).length > 0;

/**
 * `[values, bind, setValues, draft]`, where `bind(name)` gives a Field its `value` and `onChange`, and `draft` is for the
 * Form. `current` is what is stored now. With a `key`, what is typed outlasts the form.
 */
export function useFields(current, key) {
  const place = usePlace(key);
  const [, redraw] = useState();
  const held = useRef();
  if (!held.current || held.current.place !== place) {
    const edits = read(place);
    held.current = { place, edits, resumed: Object.keys(edits).length > 0 };
  }
  const state = held.current;
  const valuesNow = () => ({ ...current, ...Object.fromEntries(Object.entries(state.edits).map(([name, { now }]) => [name, now])) });

  function keep(edits) {
    state.edits = edits;
    state.resumed &&= Object.keys(edits).length > 0;
    write(place, edits);
    redraw({});
  }

  function setValues(change) {
    const next = change instanceof Function ? change(valuesNow()) : change;
    keep(Object.fromEntries(Object.keys({ ...current, ...next })
      .filter((name) => !same(next[name], current[name]))
      .map((name) => [name, { was: current[name] ?? null, ...state.edits[name], now: next[name] ?? '' }])));
  }

  const values = valuesNow();
  const set = (name, value) => setValues((old) => ({ ...old, [name]: value }));
  const clashes = Object.entries(state.edits)
    .filter(([name, { was, now }]) => !same(was, current[name]) && !same(now, current[name]))
    .map(([name, { now }]) => ({
      name,
      mine: now,
      theirs: current[name],
      keepMine: () => keep({ ...state.edits, [name]: { was: current[name] ?? null, now } }),
      takeTheirs: () => set(name, current[name]),
    }));
  const draft = { touched: Object.keys(state.edits), resumed: state.resumed, clashes, discard: () => keep({}) };
  return [values, (name) => ({ name, value: values[name], onChange: (value) => set(name, value) }), setValues, draft];
}
