// Preact with htm's tagged templates. A value put into a template is always text, never markup.
import { h } from '../vendor/preact.js';
import htm from '../vendor/htm.js';

export const html = htm.bind(h);
export { render, createContext } from '../vendor/preact.js';
export { useContext, useEffect, useErrorBoundary, useId, useLayoutEffect, useRef, useState } from '../vendor/hooks.js';
