package dev.watchpost.it.simulation;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** Changes a few methods of a JDBC interface. */
final class Wrap {
    /** The method as it was. It reads the arguments when it is called, so they can be changed first. */
    interface Real {
        Object call() throws Throwable;
    }

    interface Change {
        Object answer(String method, Object[] arguments, Real real) throws Throwable;
    }

    private Wrap() {}

    static <T> T around(Class<T> type, T target, Change change) {
        return type.cast(Proxy.newProxyInstance(
                Wrap.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> change.answer(method.getName(), arguments, () -> {
                    try {
                        return method.invoke(target, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                })));
    }
}
