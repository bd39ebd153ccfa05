// Serves requests for a JavaScript or TypeScript program. ../__init__.py has the protocol.
"use strict";
const fs = require("node:fs"), util = require("node:util");
const { Program, Exit, invoked, isClass } = require("./program.cjs");
const { boxed, unboxed, release, encoded } = require("./values.cjs");

const OLDEST_NODE = 26;
if (parseInt(process.versions.node) < OLDEST_NODE) {
  console.error(`Error: this is Node.js ${process.versions.node}; install ${OLDEST_NODE} or later`);
  process.exit(1);
}

/** Read without the event loop, which is then busy only with the program's own work. */
function* requests() {
  const buffer = Buffer.alloc(2 ** 16);
  for (let size, pieces = []; (size = fs.readSync(0, buffer)); ) {
    pieces.push(buffer.latin1Slice(0, size));
    if (buffer[size - 1] === 10) yield JSON.parse(pieces.splice(0).join(""));
  }
}

function send(reply) {
  const bytes = Buffer.from(`\n@maze-harness ${encoded(reply)}\n`);
  for (let sent = 0; sent < bytes.length; ) {
    try { sent += fs.writeSync(1, bytes, sent); } catch (error) { if (error.code !== "EAGAIN") throw error; }
  }
}

async function perform(request, reply) {
  const on = unboxed(request.on);
  if ("given" in request) return program.renew(request, unboxed(request.given));
  if ("write" in request) return void Object.assign(on, unboxed(request.write));
  if ("read" in request) return void (reply.result = boxed(request.read ? on[request.read] : on));
  const values = unboxed(request.arguments);
  const callee = !on ? program.lookUp(request.call) : request.call ? on[request.call] : on;
  if (typeof callee !== "function") throw new TypeError(`${request.call} is not a function`);
  const makes = isClass(callee), began = performance.now();
  let result = invoked(callee, request.call && on ? on : undefined, values);
  if (typeof result?.then === "function") result = await program.unlessEnded(result);
  if (result?.[Symbol.asyncIterator]) result = await program.unlessEnded(Array.fromAsync(result));
  else if (result instanceof Iterator) result = Array.from(result, (item) => (Array.isArray(item) ? [...item] : item));
  reply.seconds = (performance.now() - began) / 1000;
  reply.result = boxed(result, makes);
  reply.arguments = values.map((value, k) => (request.returned.includes(k) ? boxed(value) : null));
}

async function serve(request) {
  const reply = {};
  release(request.released);
  if (request.program) program = new Program(request.program, send);
  try {
    await perform(request, reply);
  } catch (error) {
    await program.stop();
    if (!(error instanceof Exit && (!error.status || program.printed))) Object.assign(reply, told(error));
  }
  reply.values = Object.fromEntries(request.get.flatMap((name) => {
    try { return [[name, boxed(program.lookUp(name))]]; } catch { return []; }
  }));
  return { ...reply, ...program.takeOutput() };
}

function told(error) {
  const stack = String(error?.stack ?? "").replace(/\?run=\d+|file:\/\//g, "").split("\n");
  const frames = stack.filter((line) => program.isOwn(line)).slice(0, 8);
  const isError = util.types.isNativeError(error);
  const isSlip = [TypeError, RangeError, ReferenceError, SyntaxError, Exit].some((kind) => error instanceof kind);
  const message = isError ? `${error.name}: ${error.message}` : `Error: ${util.format("%s", error)}`;
  return { error: `${message} ${frames[0]?.trim() ?? ""}`, trace: frames.join("\n"), is_deliberate: !isSlip && !error?.code };
}

let program;
(async () => {
  send({});
  for (const request of requests()) send(await serve(request));
})();
