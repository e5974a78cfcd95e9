// A page on disk cannot start a worker from a file, but it can from a blob.
if (location.protocol === "file:") {
  window.Worker = class extends Worker {
    /**
     * @param {string | URL} url
     * @param {WorkerOptions} [options]
     */
    constructor(url, options) {
      super(String(url).includes("/workers/search.") ? URL.createObjectURL(new Blob([SEARCH_WORKER])) : url, options);
    }
  };
}
