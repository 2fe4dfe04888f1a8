// What holds on every page, whatever draws it.

/** The second half of a double click, or a key that is held down, would press whatever the first press brought there. */
export function pressOnce() {
  const drop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', (event) => event.detail > 1 && event.target.closest('button, a, summary') && !event.target.closest('.pager') && drop(event), true);
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && !event.target.matches('textarea') && drop(event), true);
}

/** When the control that has the focus goes away, the nearest thing around it takes over, so Tab goes on from there. */
export function keepFocus() {
  let around = [];
  const isThere = (element) => element.isConnected && element.checkVisibility({ visibilityProperty: true });
  function rescue() {
    const [last] = around;
    if (!last || isThere(last) || ![document.body, last].includes(document.activeElement)) return;
    const heir = around.find(isThere);
    if (heir?.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }
  addEventListener('focusin', (event) => (around = event.composedPath().filter((each) => each instanceof HTMLElement)));
  new MutationObserver(() => setTimeout(rescue)).observe(document.body, { subtree: true, childList: true, attributeFilter: ['class'] });
}
