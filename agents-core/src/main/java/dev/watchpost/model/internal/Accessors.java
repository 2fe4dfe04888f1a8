package dev.watchpost.model.internal;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a framework keeps on the types of provider modules that a bridge cannot depend on. */
public final class Accessors {
    private Accessors() {}

    /** Like {@code instanceof}, for a class that may not be on the class path. */
    public static boolean isA(Object target, String className) {
        return Stream.<Class<?>>iterate(target.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(type -> type.getName().equals(className));
    }

    /** What a chain of public methods with no arguments gives, if each is there and gives something. */
    public static Optional<Object> get(@Nullable Object target, String... methods) {
        Object value = target;
        try {
            for (int i = 0; value != null && i < methods.length; i++) {
                value = value.getClass().getMethod(methods[i]).invoke(value);
            }
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
        return Optional.ofNullable(value);
    }

    /** The number that {@link #get} gives, or zero. */
    public static long number(@Nullable Object target, String... methods) {
        return get(target, methods).orElse(null) instanceof Number number ? number.longValue() : 0;
    }

    /** A count that a framework may leave out. */
    public static long orZero(@Nullable Number count) {
        return count == null ? 0 : count.longValue();
    }
}
