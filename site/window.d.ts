/** What `support.js` leaves for the modules, in a browser that can run Python. */
interface Window {
  startPython: () => Worker;
  firstPython?: Worker;
}
