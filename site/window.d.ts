/** What `support.js` leaves for the modules, in a browser that can run Python. */
interface Window {
  startPython?: (name?: string) => Worker;
  firstPython?: Worker;
}

interface Navigator {
  connection?: { saveData: boolean };
}
