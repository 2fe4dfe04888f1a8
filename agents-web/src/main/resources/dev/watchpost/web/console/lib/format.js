const SHORT_TIME = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
const FULL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'long' });
const NEXT_TIME = new Intl.DateTimeFormat(undefined, { weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

export const ZONE = SHORT_TIME.resolvedOptions().timeZone;

export const shortTime = (iso) => SHORT_TIME.format(new Date(iso));
export const fullTime = (iso) => FULL_TIME.format(new Date(iso));
export const nextTime = (iso) => NEXT_TIME.format(new Date(iso));
export const day = (date) => DAY.format(new Date(date));
export const number = (value) => value.toLocaleString();
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
export const percent = (share) => (share == null ? '–' : `${Math.round(share * 100)}%`);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A constant as words: `blocked_for_review` is "Blocked for review". */
export const words = (constant) => sentence(constant.replaceAll('_', ' '));

/** Text in which each id is cut to its last characters, which are the random ones. */
export const shortIds = (text) => text.replace(/\b[0-9a-f]{26}([0-9a-f]{6})\b/g, '…$1');

/** A reason as the runtime stored it, for a person: a leading code in words, times in the reader's zone, and short ids. */
export const readable = (text) => sentence(shortIds(text)
  .replace(/^[a-z]+(_[a-z]+)+(?=:|$)/, words)
  .replace(/\b\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?Z/g, (iso) => (Number.isNaN(Date.parse(iso)) ? iso : shortTime(iso))));

/** A subject as it was typed: `#203` is the ticket 203. */
export const subjectOf = (typed = '') => typed.trim().replace(/^#(?=\d+$)/, '');

export const pretty = (value) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

export function duration(from, to) {
  const seconds = (new Date(to) - new Date(from)) / 1000;
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 90) return `${seconds.toFixed(1)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Parses JSON, keeping the digits of a whole number that is too long for JavaScript, where the browser can. */
export const readJson = (text) => JSON.parse(text, (key, value, context) =>
  (JSON.rawJSON && Number.isInteger(value) && !Number.isSafeInteger(value) ? JSON.rawJSON(context.source) : value));

/** What a person typed as JSON, or an error that names the field. */
export function parseJson(label, text) {
  try {
    return readJson(text);
  } catch (error) {
    throw new Error(`${label} is not valid JSON: ${error.message}`);
  }
}

/** An amount in whatever currency the host's prices are in. Small ones keep their digits. */
export const money = (amount) => amount.toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: amount < 1 ? 4 : 2 });

/** An object without the fields that were left blank. */
export const filledIn = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== '' && value != null));
