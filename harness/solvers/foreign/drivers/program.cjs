// A program as Node.js loads it, with its input, its output and its end under our control.
"use strict";
const fs = require("node:fs"), Module = require("node:module"), path = require("node:path"), util = require("node:util");
const { Readable } = require("node:stream"), { setImmediate: nextTurn } = require("node:timers/promises");
const { fileURLToPath, pathToFileURL } = require("node:url");

const LONGEST_PAUSE = 2000, MOST_PRINTED = 4e6, TURNS_TO_SETTLE = 3;
const ENDINGS = ["", ".ts", ".js", "/index.ts", "/index.js"];
const ENTERED = Symbol("the demo has called the search");

class Exit extends Error {
  constructor(status) { super(`exited with status ${status}`); this.status = status; }
}

/** The one that a contest site supplies. */
class Queue {
  constructor(items = []) { this.items = [...items]; }
  enqueue(item) { this.items.push(item); return this; }
  dequeue() { return this.items.shift() ?? null; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.items[0] ?? null; }
  size() { return this.items.length; }
  isEmpty() { return !this.items.length; }
}

class Program {
  printed = "";
  #cuts = []; #endless = []; #timers = new Set(); #runs = 0; #isLoading = false;
  #evaluate; #exports; #input; #stdin; #demo; #onEnd; #globals; #given;

  constructor(description, send) {
    Object.assign(this, description, { send });
    Object.assign(globalThis, { __harness: this, Queue });
    this.#hookModules();
    this.#hookStreams();
    this.#hookEnds();
    this.#globals = new Set(Object.getOwnPropertyNames(globalThis));
  }

  async renew({ afresh, input, input_file: inputFile, endless }, given) {
    [this.#given, this.#input, this.#stdin, this.#endless, this.inputFile] = [given, input, null, endless, inputFile];
    if (afresh && !this.is_script) {
      this.#isLoading = true;
      try {
        await this.#load();
        for (let turn = 0; turn < TURNS_TO_SETTLE; turn++) await nextTurn();
      } finally {
        await this.stop();
        [this.#isLoading, this.printed] = [false, ""];
      }
    }
    for (const name of this.is_script ? [] : Object.keys(given).filter((name) => !name.includes("."))) {
      const value = this.given(name);
      try { this.#evaluate(`${name} = arguments[1]`, value); } catch { /* a constant has it already */ }
    }
  }

  /** It throws if there is no such name. */
  lookUp(name) {
    if (name === "script" && this.is_script) return () => this.#runScript();
    if (name === "exports") return this.#exports;
    if (name.includes(".")) return this.#given[name];
    try { return this.#evaluate(name); } catch {
      if (Object.hasOwn(this.#exports ?? {}, name)) return this.#exports[name];
      return [this.#exports, this.#exports?.default].find((each) => each?.name === name) ?? this.#evaluate(name);
    }
  }

  /** An exception in a callback ends the wait, and so does an event loop with nothing left to do. */
  unlessEnded(promise, onIdle = () => { throw new RangeError("its promise is never settled"); }) {
    const ended = new Promise((resolve, reject) => { this.#onEnd = { resolve, reject }; });
    return Promise.race([promise, ended.then(onIdle)]).finally(() => { this.#onEnd = null; });
  }

  /** What it left for later must not run during another maze. */
  async stop() {
    const printed = this.printed;
    this.#timers.forEach(clearTimeout);
    this.#timers.clear();
    this.#stdin?.removeAllListeners();
    await nextTurn();
    this.printed = printed;
  }

  takeOutput() {
    const output = { printed: this.printed, cuts: this.#cuts };
    [this.printed, this.#cuts] = ["", []];
    return output;
  }

  isOwn(text) { return [this.file, ...Object.values(this.scratch)].some((name) => text.includes(name)); }

  // The program's text calls these. See ../javascript.py.

  open(evaluate) { this.#evaluate = evaluate; }

  given(name) {
    const made = (value) => (value?.["@call"] ? invoked(this.lookUp(value["@call"]), undefined, value.arguments.map(made)) : value);
    return (this.#given[name] = made(this.#given[name]));
  }

  enter() {
    if (!this.#isLoading) return;
    if (this.#demo) this.#cuts.push([this.#demo, ""]);
    throw ENTERED;
  }

  begin(lines) {
    if (this.#endless.includes(lines[0])) throw ENTERED;
    this.send({ demo: (this.#demo = lines) });
  }

  end() { this.send({ demo: null }); }

  cut(lines, error) {
    if (error !== ENTERED) this.#cuts.push([lines, error?.name ?? "an error"]);
    this.end();
  }

  /** After a cut the value is one that any pattern can take apart. */
  demo(lines, work) {
    const onCut = (error) => (this.cut(lines, error), []);
    try {
      this.begin(lines);
      const value = work();
      return util.types.isAsyncFunction(work) ? value.finally(() => this.end()).catch(onCut) : (this.end(), value);
    } catch (error) { return onCut(error); }
  }

  async #runScript() {
    process.argv = [process.argv[0], this.#copyOf(this.file), this.inputFile];
    await this.#load();
    await this.unlessEnded(new Promise(() => {}), () => {});
  }

  async #load() {
    const file = this.#copyOf(this.file);
    for (const name of Object.getOwnPropertyNames(globalThis)) if (!this.#globals.has(name)) delete globalThis[name];
    for (const name of Object.keys(require.cache)) if (this.#isRenewed(name)) delete require.cache[name];
    Object.assign(globalThis, this.#given);
    this.#runs++;
    this.#exports = this.texts[this.file].format.startsWith("module")
      ? await this.unlessEnded(import(pathToFileURL(file)))
      : Module._load(file, null, this.is_script);
  }

  #isRenewed(file) { return this.isOwn(file) && !file.includes("node_modules"); }

  #copyOf(file) {
    const copy = moved(file, Object.entries(this.scratch));
    return fs.existsSync(copy) ? copy : file;
  }

  #originalOf(url) {
    const pairs = Object.entries(this.scratch).map((pair) => pair.toReversed());
    return url?.startsWith("file:") ? pathToFileURL(moved(fileURLToPath(url), pairs)).href : url;
  }

  /** Modules are found and read where the user has them, and believe that they are in the copy. */
  #hookModules() {
    Module.registerHooks({
      resolve: (name, context, next) => {
        const parentURL = this.#originalOf(context.parentURL);
        const found = this.#resolved(this.#originalOf(name), { ...context, parentURL }, next);
        if (!found.url.startsWith("file:")) return found;
        const original = fileURLToPath(this.#originalOf(found.url)), file = this.#copyOf(original);
        const query = this.#isRenewed(file) && context.conditions.includes("import") ? `?run=${this.#runs}` : "";
        return { ...found, format: this.texts[original]?.format ?? found.format, url: pathToFileURL(file).href + query };
      },
      load: (url, context, next) => {
        const original = this.#originalOf(url), text = url.startsWith("file:") && this.texts[fileURLToPath(original)];
        return text ? { ...text, shortCircuit: true } : { ...next(original, context), responseURL: url };
      },
    });
  }

  /** TypeScript leaves a file's extension out, or writes `.js` for `.ts`. */
  #resolved(name, context, next) {
    const isRelative = name.startsWith(".") && context.parentURL;
    const stem = isRelative && fileURLToPath(new URL(name.replace(/\.js$/, ""), context.parentURL));
    const typed = isRelative && ENDINGS.map((end) => stem + end).find((file) => file in this.texts && /ts$/.test(file));
    if (typed) return { url: pathToFileURL(typed).href, shortCircuit: true };
    try { return next(name, context); } catch (error) {
      if (!context.parentURL || context.conditions.includes("import") || this.isResolving) throw error;
      this.isResolving = true; // `require` looks from the copy, whatever its context says
      try {
        return { url: pathToFileURL(Module.createRequire(context.parentURL).resolve(name)).href, shortCircuit: true };
      } catch { throw error; } finally { this.isResolving = false; }
    }
  }

  /** Any file that it reads holds its input, if it has some. The real standard input is ours. */
  #hookStreams() {
    const holdsInput = (file) => [0, "/dev/stdin"].includes(file)
      || (this.#input !== null && typeof file !== "number" && !/\.([cm]?[jt]s|json|node)$/.test(file));
    for (const [holder, name] of [[fs, "readFileSync"], [fs, "readFile"], [fs.promises, "readFile"], [fs, "createReadStream"]]) {
      const read = holder[name];
      holder[name] = (file, ...rest) => read(holdsInput(file) ? this.inputFile : file, ...rest);
    }
    Module.syncBuiltinESMExports();
    const stdin = () => Object.assign(Readable.from([Buffer.from(this.#input ?? "")], { objectMode: false }), { fd: 0 });
    Object.defineProperty(process, "stdin", { get: () => (this.#stdin ??= stdin()) });
    process.stdout.write = (text) => {
      this.printed += text;
      if (this.printed.length > 2 * MOST_PRINTED) this.printed = this.printed.slice(-MOST_PRINTED);
      return true;
    };
    Object.assign(util.inspect.defaultOptions, { maxArrayLength: null, breakLength: Infinity, compact: true, depth: 3 });
  }

  #hookEnds() {
    process.exit = (status) => { throw new Exit(status); };
    process.on("beforeExit", () => { if (this.#onEnd) setImmediate(this.#onEnd.resolve); });
    process.on("uncaughtException", (error) => { if (!this.#isLoading) this.#onEnd?.reject(error); });
    for (const name of ["setTimeout", "setInterval"]) { // an animation's pauses are skipped
      const start = globalThis[name];
      globalThis[name] = (work, delay, ...rest) => {
        const timer = start(work, delay > LONGEST_PAUSE ? delay : 0, ...rest);
        return (this.#timers.add(timer), timer);
      };
    }
  }
}

const isClass = (value) => /^class\b/.test(Function.prototype.toString.call(value))
  || (/^\p{Lu}/u.test(value.name) && Boolean(value.prototype) && /\bthis\b/.test(value))
  || Object.keys(value.prototype ?? {}).length > 0 || value === Object;

const invoked = (callee, on, values) => (isClass(callee) ? new callee(...values) : callee.apply(on, values));

function moved(file, pairs) {
  const [from, to] = pairs.find(([from]) => file.startsWith(path.join(from, path.sep))) ?? [];
  return from ? path.join(to, file.slice(from.length)) : file;
}

module.exports = { Program, Exit, invoked, isClass };
