// Listens for one of the document's events for as long as `element` is on the page.
export function listenWhile(element, name, listener) {
  const heard = (event) =>
    element.isConnected ? listener(event) : document.removeEventListener(name, heard);
  document.addEventListener(name, heard);
}
