// Reading and editing a behaviour document. A node's place in it is `{caseKey, branchKey}`, `{lane}` or `{}` for the company.

const isObject = (value) => value instanceof Object && !Array.isArray(value);

/** A key such as `constructor` is a legal one for a case. */
const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);

const entry = (object, key) => (object[key] = own(object, key) ?? {});

/** The RFC 7396 patch that turns one document into another; undefined if they are the same. */
export function mergePatch(before, after) {
  if (!isObject(before) || !isObject(after)) return JSON.stringify(before) === JSON.stringify(after) ? undefined : after ?? null;
  const changes = Object.keys({ ...before, ...after })
    .map((key) => [key, mergePatch(own(before, key), own(after, key))])
    .filter(([, change]) => change !== undefined);
  return changes.length ? Object.fromEntries(changes) : undefined;
}

export const withKey = (list, key) => list?.find((each) => each.key === key);

export const caseOf = (document, key) => withKey(document.routing.cases, key);

export const idOf = ({ lane, caseKey, branchKey }) => [lane, caseKey, branchKey].join('/');

export const contentDraft = (slug, place) => `agent/${slug}/content/${idOf(place)}`;

/** A key for a name: "Crème brûlée" is `creme-brulee`. One in another script is spelled in code points: 返金 is `u8fd4-91d1`. */
export function keyFor(label) {
  const tidy = (text) => text.replace(/[^a-z0-9]+/g, '-').slice(0, 40).replace(/^-|-$/g, '');
  const points = [...label.replace(/\s/g, '')].map((each) => each.codePointAt(0).toString(16));
  return tidy(label.normalize('NFKD').toLowerCase().replace(/\p{M}/gu, '')) || tidy(points.length ? `u${points.join('-')}` : '');
}

/** The content block at a place, which is made if the document lacks it. */
export function contentAt(document, { lane, caseKey, branchKey }) {
  if (lane) return document.lanes[lane];
  if (!caseKey) return document.company;
  const content = entry(document.cases, caseKey);
  return branchKey ? entry(entry(content, 'branches'), branchKey) : content;
}

/** The other agent that answers in a case, if any. */
export const agentOf = (config, key) => config.document.cases[key].agent ?? withKey(config.builtIns, key)?.agent;

/** What the panel shows of a place; undefined if it is gone. `parents` lists `[name, content]`, nearest first. */
export function describe(config, place) {
  const { document } = config;
  const { lane, caseKey, branchKey } = place;
  const node = (title, kind, content, parents = []) => ({ id: idOf(place), place, title, kind, content, parents });
  if (lane) return node('Comment moderation', 'lane', document.lanes[lane]);
  if (!caseKey) return node('Company defaults', 'company', document.company);
  const found = caseOf(document, caseKey);
  if (!found) return undefined;
  const content = document.cases[caseKey];
  if (found.modelDetect) return node(found.label, 'detected', content);
  const company = agentOf(config, caseKey) ? [] : [['the company', document.company]];
  if (!branchKey) return node(found.label, 'case', content, company);
  const branch = withKey(found.branches, branchKey);
  return branch && node(`${found.label} › ${branch.label}`, 'branch', own(content.branches, branchKey) ?? {}, [[found.label, content], ...company]);
}

export const branchContent = (document, caseKey, key) => own(document.cases[caseKey].branches, key);

export function addCase(document, { key, label, rule }) {
  document.routing.cases.splice(-1, 0, { key, label, builtin: false, enabled: true, predicates: rule, branches: [] });
  entry(document.cases, key);
}

export function removeCase(document, key) {
  document.routing.cases = document.routing.cases.filter((each) => each.key !== key);
  delete document.cases[key];
}

export function removeBranch(document, caseKey, key) {
  const parent = caseOf(document, caseKey);
  parent.branches = parent.branches.filter((each) => each.key !== key);
  delete document.cases[caseKey].branches?.[key];
}

export const isMovable = (node) => !node.fallback && !node.modelDetect;

/** The list with its movable nodes in the order of these keys, and the others where they were. */
export function arranged(list, keys) {
  const movable = list.filter(isMovable).sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key));
  return list.map((each) => (isMovable(each) ? movable.shift() : each));
}

/** The slots that any rule asks for. */
export function slotsIn(document) {
  const rules = document.routing.cases.flatMap((each) => [each.predicates, ...each.branches.map((branch) => branch.entersWhen)]);
  return [...new Set(rules.flat().flatMap((predicate) => predicate.slot ?? []))];
}
