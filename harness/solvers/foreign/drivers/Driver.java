package mazeharness;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.Future;
import java.util.stream.*;

/** Serves requests for a Java program, by reflection. ../__init__.py has the protocol. */
public class Driver {
    public static String inputFile;

    static final PrintStream REPLIES = new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    static final Input INPUT = new Input();
    static final Map<Object, Object> KEPT = new HashMap<>(Map.of("infinity", Double.POSITIVE_INFINITY));
    static final Map<String, Object> TAKEN = new HashMap<>();
    static final List<Class<?>> SLIPS = List.of(Error.class, NullPointerException.class, IndexOutOfBoundsException.class,
        ArithmeticException.class, ClassCastException.class, NegativeArraySizeException.class, ArrayStoreException.class);
    static Program program;
    static Map<String, Object> given = Map.of();
    static long lastId;
    static volatile long began;

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(INPUT);
        System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8) {
            public void close() {}
        });
        // A program may print its answer and then call System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() {
                if (began != 0 && PRINTED.size() > 0) send(new HashMap<>(Map.of("exited", true, "seconds", secondsSoFar())));
            }
        });
        send(new HashMap<>());
        for (String line; (line = requests.readLine()) != null; ) send(serve(Json.cast(new Json(line).read())));
    }

    /** The program's text calls this for the value of a variable that `globals` gives. */
    public static Object given(String name, Class<?> type) {
        try {
            TAKEN.put(name, program.convert(given.get(name), type));
            return TAKEN.get(name);
        } catch (Exception error) {
            throw new ClassCastException(name + " cannot be given as " + type.getSimpleName());
        }
    }

    static double secondsSoFar() {
        return (System.nanoTime() - began) / 1e9;
    }

    static void send(Map<String, Object> reply) {
        began = 0;
        reply.put("printed", PRINTED.toString(StandardCharsets.UTF_8).replace("\r\n", "\n"));
        PRINTED.reset();
        REPLIES.println("\n@maze-harness " + Json.written(reply));
        REPLIES.flush();
    }

    static Map<String, Object> serve(Map<String, Object> request) {
        Map<String, Object> reply = new HashMap<>(), values = new HashMap<>();
        for (Object id : (List<?>) request.get("released")) KEPT.remove(id);
        try {
            if (request.containsKey("program")) program = new Program(Json.cast(request.get("program")));
            perform(request, reply);
        } catch (Throwable error) {
            tell(error, reply);
        }
        try {
            for (Object name : (List<?>) request.get("get")) {
                if (TAKEN.containsKey(name)) values.put((String) name, boxed(TAKEN.get(name), false));
                for (Object value : program.lookUp((String) name)) values.put((String) name, boxed(value, false));
            }
        } catch (Throwable error) {
            if (!reply.containsKey("error")) tell(error, reply);
        }
        reply.put("values", values);
        return reply;
    }

    static void perform(Map<String, Object> request, Map<String, Object> reply) throws Exception {
        Object on = program.convert(request.get("on"), Object.class);
        if (request.containsKey("given")) {
            given = Json.cast(request.get("given"));
            inputFile = (String) request.get("input_file");
            INPUT.renew(Objects.toString(request.get("input"), ""));
            TAKEN.clear();
            if ((Boolean) request.get("afresh")) program.load();
            program.give(given, null);
        } else if (request.containsKey("write")) {
            program.give(Json.cast(request.get("write")), on);
        } else if (request.get("read") instanceof String name) {
            reply.put("result", boxed(name.isEmpty() ? on : Program.field(on, name).get(on), false));
        } else {
            Program.Call call = program.find(on, (String) request.get("call"), Json.cast(request.get("arguments")));
            began = System.nanoTime();
            Object result = finished(call.make());
            reply.put("seconds", secondsSoFar());
            boolean isNew = call.code() instanceof Constructor;
            if (isNew) program.give(given, result);
            reply.put("result", boxed(result, isNew));
            Object[] returned = new Object[call.values().length];
            for (Object place : (List<?>) request.get("returned")) {
                returned[(Integer) place] = Collections.singletonMap("data", call.values()[(Integer) place]);
            }
            reply.put("arguments", returned);
        }
    }

    /** A lazy answer is run to its end, on the solver's own time. */
    static Object finished(Object value) throws Exception {
        if (value instanceof Optional<?> optional) return finished(optional.orElse(null));
        if (value instanceof OptionalInt optional) return optional.isPresent() ? optional.getAsInt() : null;
        if (value instanceof Future<?> future) return finished(future.get());
        if (value instanceof BaseStream<?, ?> stream) return finished(stream.iterator());
        if (!(value instanceof Iterator<?> iterator)) return value;
        List<Object> items = new ArrayList<>();
        while (iterator.hasNext()) items.add(iterator.next());
        return items;
    }

    /** A new object's data is left out, since it may hold the whole maze. */
    static Map<String, Object> boxed(Object value, boolean isNew) {
        Map<String, Object> box = new HashMap<>();
        if (!isNew && !(value instanceof Class)) box.put("data", value);
        if (!isNew && Json.isData(value)) return box;
        Class<?> type = value instanceof Class<?> itself ? itself : value.getClass();
        List<String> methods = new ArrayList<>(), fields = new ArrayList<>();
        for (Method method : Program.methodsOf(type)) methods.add(method.getName());
        for (Field field : Program.fieldsOf(type)) fields.add(field.getName());
        KEPT.put((int) ++lastId, value);
        box.putAll(Map.of("id", lastId, "type", type.getSimpleName(), "methods", methods, "fields", fields));
        return box;
    }

    static void tell(Throwable thrown, Map<String, Object> reply) {
        while (thrown.getCause() != null && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)) thrown = thrown.getCause();
        Throwable error = thrown;
        StackTraceElement[] stack = error.getStackTrace();
        List<String> frames = Arrays.stream(stack).filter(program::owns).limit(8).map(frame -> "at " + frame).toList();
        String message = error.getMessage() == null ? "" : ": " + error.getMessage();
        reply.put("error", error.getClass().getSimpleName() + message + (frames.isEmpty() ? "" : " " + frames.get(0)));
        reply.put("trace", String.join("\n", frames));
        reply.put("is_deliberate", stack.length > 0 && program.owns(stack[0]) && SLIPS.stream().noneMatch(slip -> slip.isInstance(error)));
    }

    /** One stream for all calls, a line at a time: `IO.readln` keeps its reader, and all that it has read ahead. */
    static class Input extends InputStream {
        byte[] bytes = {};
        int at;

        void renew(String text) {
            bytes = text.getBytes(StandardCharsets.UTF_8);
            at = 0;
        }

        public int read() {
            return at < bytes.length ? bytes[at++] & 255 : -1;
        }

        public int read(byte[] into, int from, int most) {
            int count = 0;
            while (count < most && at < bytes.length && (into[from + count++] = bytes[at++]) != '\n') continue;
            return count == 0 && most > 0 ? -1 : count;
        }
    }
}
