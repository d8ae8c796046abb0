// Calls `handle` for keys that are not being typed into a field. Digits come by their place, so an IME cannot hide them.
export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest("input, textarea")) return;
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
    if (handle(digit ?? event.key, event.target)) event.preventDefault();
  });
}
