package mazeharness;

import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** The user's classes: finding what is in them, and making values of their types. */
class Program {
    final Map<String, byte[]> code = new LinkedHashMap<>();
    final Map<Class<?>, Object> instances = new HashMap<>();
    final List<Class<?>> classes = new ArrayList<>();

    record Call(Executable code, Object target, Object[] values) {
        Object make() throws Exception {
            code.setAccessible(true);
            return code instanceof Method method ? method.invoke(target, values) : ((Constructor<?>) code).newInstance(values);
        }
    }

    /** The classes of the solver's own file come first. */
    Program(Map<String, Object> description) throws Exception {
        Path folder = Path.of((String) description.get("classes"));
        TreeMap<String, byte[]> all = new TreeMap<>();
        for (Iterator<Path> files = Files.walk(folder).iterator(); files.hasNext(); ) {
            Path file = files.next();
            String name = folder.relativize(file).toString().replace(file.getFileSystem().getSeparator(), ".");
            if (name.endsWith(".class") && Files.isRegularFile(file)) all.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file));
        }
        for (String name : all.keySet()) {
            if (((List<?>) description.get("own")).contains(name.substring(name.lastIndexOf('.') + 1).split("\\$")[0])) code.put(name, all.get(name));
        }
        code.putAll(all);
    }

    /** A new class loader gives new static fields. */
    void load() throws Exception {
        ClassLoader loader = new ClassLoader(null) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = code.get(name);
                return bytes == null ? Driver.class.getClassLoader().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        };
        classes.clear();
        instances.clear();
        for (String name : code.keySet()) classes.add(Class.forName(name, false, loader));
    }

    boolean owns(StackTraceElement frame) {
        return code.containsKey(frame.getClassName());
    }

    /** A class or the value of a field, or else nothing. A method with that name hides a field. */
    List<Object> lookUp(String name) throws Exception {
        for (Class<?> type : classes) {
            if (type.getSimpleName().equals(name)) return List.of(type);
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name)) return List.of();
            }
        }
        for (Class<?> type : classes) {
            for (Field field : fieldsOf(type)) {
                if (field.getName().equals(name) && (isStatic(field) || instances.containsKey(type))) return Collections.singletonList(field.get(instances.get(type)));
            }
        }
        return List.of();
    }

    /** To an object's fields or, with none, to the static ones. A final one has its value from its text. */
    void give(Map<String, Object> values, Object target) throws Exception {
        for (Class<?> type : target == null ? classes : List.of(target.getClass())) {
            for (Field field : values.isEmpty() ? List.<Field>of() : fieldsOf(type)) {
                boolean isFixed = Modifier.isFinal(field.getModifiers()) && (target == null || type.isRecord());
                if (values.containsKey(field.getName()) && isStatic(field) == (target == null) && !isFixed) {
                    field.set(target, convert(values.get(field.getName()), field.getGenericType()));
                }
            }
        }
    }

    /** Of several methods with one name, the first that can take these arguments. */
    Call find(Object on, String name, List<Object> passed) throws Exception {
        if (name.isEmpty()) return constructor((Class<?>) on, passed);
        Exception last = new NoSuchMethodException(name + " with " + passed.size() + " arguments");
        for (Class<?> type : on == null ? classes : List.of(on instanceof Class<?> itself ? itself : on.getClass())) {
            for (Method method : methodsOf(type)) {
                boolean isMain = name.equals("script") && method.getName().equals("main");
                List<Object> values = isMain && method.getParameterCount() == 1 ? List.of(List.of(Driver.inputFile)) : passed;
                if (!(isMain || method.getName().equals(name)) || method.getParameterCount() != values.size()) continue;
                try {
                    Object[] converted = convertAll(values, method);
                    return new Call(method, isStatic(method) ? null : on == null || on == type ? instance(type) : on, converted);
                } catch (RuntimeException mismatch) {
                    last = mismatch;
                }
            }
        }
        throw last;
    }

    Object instance(Class<?> type) throws Exception {
        if (!instances.containsKey(type)) {
            instances.put(type, constructor(type, List.of()).make());
            give(Driver.given, instances.get(type));
        }
        return instances.get(type);
    }

    /** The one with the fewest parameters that takes these values. Any that it wants after them are empty. */
    Call constructor(Class<?> type, List<Object> passed) throws Exception {
        Exception last = new NoSuchMethodException("a constructor of " + type.getSimpleName());
        Call best = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            List<Object> values = new ArrayList<>(passed);
            if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) values.add(0, instance(type.getEnclosingClass()));
            int count = constructor.getParameterCount();
            if (count < values.size() || (best != null && best.values.length <= count)) continue;
            while (values.size() < count) values.add(null);
            try {
                best = new Call(constructor, null, convertAll(values, constructor));
            } catch (RuntimeException mismatch) {
                last = mismatch;
            }
        }
        if (best == null) throw last;
        return best;
    }

    Object[] convertAll(List<Object> values, Executable code) throws Exception {
        Parameter[] parameters = code.getParameters();
        Object[] converted = new Object[parameters.length];
        for (int k = 0; k < converted.length; k++) converted[k] = convert(values.get(k), parameters[k].getParameterizedType());
        return converted;
    }

    /** A JSON value as the type that is wanted. A list can become an array, a collection or an object. */
    Object convert(Object value, Type wanted) throws Exception {
        Type raw = wanted instanceof ParameterizedType generic ? generic.getRawType() : wanted;
        Class<?> type = raw instanceof Class<?> itself ? itself : Object.class;
        if (value instanceof Map<?, ?> map && map.containsKey("@id")) return convert(Driver.KEPT.get(map.get("@id")), wanted);
        if (value instanceof Map<?, ?> map && map.get("@call") instanceof String name) {
            List<Object> made = lookUp(name), passed = Json.cast(map.get("arguments"));
            return (made.isEmpty() ? find(null, name, passed) : find(made.get(0), "", passed)).make();
        }
        if (value == null) return type.isPrimitive() ? convert(0, type) : null;
        if (type.isInstance(value) && (type == Object.class || !(value instanceof List))) return value;
        if (type == String.class) return value instanceof List<?> list ? String.join("", list.stream().map(String::valueOf).toList()) : value.toString();
        if (type == char.class || type == Character.class) return value.toString().charAt(0);
        if (type.isEnum()) return Enum.valueOf(Json.cast(type), value.toString());
        if (value instanceof String text) value = List.of(text.split(""));
        if (!(value instanceof List<?> items)) return number(value instanceof Boolean yes ? (yes ? 1 : 0) : (Number) value, type);
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int k = 0; k < items.size(); k++) Array.set(array, k, convert(items.get(k), type.getComponentType()));
            return array;
        }
        if (type.isPrimitive()) throw new IllegalArgumentException("a list cannot be passed as " + type);
        if (type == Map.Entry.class) return Map.entry(items.get(0), items.get(1));
        if (Map.class.isAssignableFrom(type)) return type.isInterface() ? new HashMap<>() : type.getConstructor().newInstance();
        if (Collection.class.isAssignableFrom(type)) {
            Collection<Object> collection = !type.isInterface() ? Json.cast(type.getConstructor().newInstance())
                : Set.class.isAssignableFrom(type) ? new HashSet<>() : type == List.class ? new ArrayList<>() : new LinkedList<>();
            Type item = wanted instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Object.class;
            for (Object each : items) collection.add(convert(each, item));
            return collection;
        }
        for (Class<?> each : classes) {
            if (type.isInterface() && type.isAssignableFrom(each) && !each.isInterface()) type = each;
        }
        return constructor(type, Json.cast(items)).make();
    }

    static Object number(Number number, Class<?> type) {
        return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "boolean" -> (Object) (number.intValue() != 0);
            case "double" -> (Object) number.doubleValue();
            case "float" -> (Object) number.floatValue();
            case "long" -> (Object) number.longValue();
            case "byte" -> (Object) number.byteValue();
            case "short" -> (Object) number.shortValue();
            case "int", "integer" -> (Object) number.intValue();
            default -> throw new IllegalArgumentException(number + " cannot be passed as " + type.getSimpleName());
        };
    }

    static Field field(Object holder, String name) throws NoSuchFieldException {
        for (Field field : fieldsOf(holder instanceof Class<?> type ? type : holder.getClass())) {
            if (field.getName().equals(name)) return field;
        }
        throw new NoSuchFieldException(name);
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && field.trySetAccessible()) fields.add(field);
            }
        }
        return fields;
    }

    static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (; type != null && type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic() && !Modifier.isAbstract(method.getModifiers())) methods.add(method);
            }
        }
        return methods;
    }

    static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }
}
