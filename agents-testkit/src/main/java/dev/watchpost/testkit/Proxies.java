package dev.watchpost.testkit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands between a caller and every method of an interface. */
final class Proxies {
    /** Answers one call, and may make the real one. */
    @FunctionalInterface
    interface Advice {
        @Nullable
        Object answer(Method method, @Nullable Object[] arguments, FaultPlan.Call<@Nullable Object, Throwable> real)
                throws Throwable;
    }

    private static final Object[] NO_ARGUMENTS = {};

    private Proxies() {}

    @SuppressWarnings("NullAway") // It takes the answer of a generic lambda for one that cannot be null.
    static <T> T around(Class<T> type, T target, Advice advice) {
        return type.cast(Proxy.newProxyInstance(
                Proxies.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, given) -> {
                    Object[] arguments = Objects.requireNonNullElse(given, NO_ARGUMENTS);
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals")
                                ? proxy == arguments[0]
                                : invoke(target, method, arguments);
                    }
                    Object answer = advice.answer(method, arguments, () -> invoke(target, method, arguments));
                    if (answer == null && method.getReturnType() == boolean.class) {
                        return false;
                    }
                    return answer;
                }));
    }

    private static @Nullable Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
