package dev.watchpost.model.internal;

import java.util.Objects;
import java.util.OptionalLong;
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

    /** The number that the object's public method of this name gives, if it has both. */
    public static OptionalLong number(Object target, String method) {
        try {
            return target.getClass().getMethod(method).invoke(target) instanceof Number number
                    ? OptionalLong.of(number.longValue())
                    : OptionalLong.empty();
        } catch (ReflectiveOperationException e) {
            return OptionalLong.empty();
        }
    }

    /** A count that a framework may leave out. */
    public static long orZero(@Nullable Number count) {
        return count == null ? 0 : count.longValue();
    }
}
