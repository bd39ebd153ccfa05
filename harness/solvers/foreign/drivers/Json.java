package mazeharness;

import java.lang.reflect.*;
import java.util.*;

/** As much of JSON as requests and replies need. The JDK has no reader of its own. */
class Json {
    static final int DEEPEST = 50;
    static final List<Object> LATER = new ArrayList<>();
    final String text;
    int at;

    Json(String text) {
        this.text = text;
    }

    char next() {
        while (" ,:".indexOf(text.charAt(at)) >= 0) at++;
        return text.charAt(at);
    }

    Object read() {
        char first = next();
        int from = at++;
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (next() != ']' && next() != '}') items.add(read());
            at++;
            Map<Object, Object> pairs = new LinkedHashMap<>();
            for (int k = 0; first == '{' && k < items.size(); k += 2) pairs.put(items.get(k), items.get(k + 1));
            return first == '[' ? items : pairs;
        }
        if (first == '"') {
            StringBuilder word = new StringBuilder();
            for (char letter; (letter = text.charAt(at++)) != '"'; word.append(letter)) {
                if (letter != '\\') continue;
                letter = text.charAt(at++);
                if (letter == 'u') letter = (char) Integer.parseInt(text.substring(at, at += 4), 16);
                else if ("nrtbf".indexOf(letter) >= 0) letter = "\n\r\t\b\f".charAt("nrtbf".indexOf(letter));
            }
            return word.toString();
        }
        while (" ,]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(from, at);
        if (Character.isLowerCase(first)) return first == 'n' ? null : (Object) (first == 't');
        double number = Double.parseDouble(word);
        return word.contains(".") || number != (int) number ? (Object) number : (Object) (int) number;
    }

    @SuppressWarnings("unchecked")
    static <T> T cast(Object value) {
        return (T) value;
    }

    static boolean isData(Object value) {
        return value == null || value.getClass().isArray() || value instanceof Boolean || value instanceof Number
            || value instanceof CharSequence || value instanceof Character || value instanceof Enum
            || value instanceof Iterable || value instanceof Map || value instanceof Map.Entry;
    }

    static String written(Map<String, Object> reply) {
        StringBuilder text = new StringBuilder();
        Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
        write(reply, text, written, 0);
        text.replace(text.length() - 1, text.length(), ",\"later\":[");
        for (int k = 0; k < LATER.size(); k++) write(LATER.get(k), text.append(k > 0 ? "," : ""), written, 0);
        LATER.clear();
        return text.append("]}").toString();
    }

    /** A node of a linked structure is written once, so that a ring ends. */
    static void write(Object value, StringBuilder out, Set<Object> written, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') out.append(String.format("\\u%04x", (int) letter));
                else out.append(letter);
            }
            out.append('"');
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), out, written, depth);
        } else if (value instanceof Map.Entry<?, ?> pair) {
            write(new Object[] {pair.getKey(), pair.getValue()}, out, written, depth);
        } else if (value.getClass().isArray() || value instanceof Iterable) {
            List<Object> items = new ArrayList<>();
            if (value instanceof Iterable<?> iterable) for (Object item : iterable) items.add(item);
            else for (int k = 0; k < Array.getLength(value); k++) items.add(Array.get(value, k));
            out.append('[');
            for (int k = 0; k < items.size(); k++) write(items.get(k), out.append(k > 0 ? "," : ""), written, depth + 1);
            out.append(']');
        } else if (depth >= DEEPEST && !(value instanceof Map)) {
            out.append("{\"@later\":").append(LATER.size()).append('}');
            LATER.add(value);
        } else {
            Map<Object, Object> pairs = value instanceof Map ? cast(value) : pairsOf(value, written);
            String separator = "";
            out.append('{');
            for (Map.Entry<Object, Object> pair : pairs.entrySet()) {
                write(String.valueOf(pair.getKey()), out.append(separator), written, depth);
                write(pair.getValue(), out.append(':'), written, depth + 1);
                separator = ",";
            }
            out.append('}');
        }
    }

    static Map<Object, Object> pairsOf(Object value, Set<Object> written) {
        Map<Object, Object> pairs = new LinkedHashMap<>();
        boolean again = !written.add(value);
        for (Field field : Program.fieldsOf(value.getClass())) {
            if (Modifier.isStatic(field.getModifiers()) || (again && !field.getType().isPrimitive() && field.getType() != int[].class)) continue;
            try {
                pairs.put(field.getName(), field.get(value));
            } catch (IllegalAccessException closed) {
                // a class of the JDK's own
            }
        }
        return pairs;
    }
}
