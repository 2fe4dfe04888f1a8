package dev.watchpost.inject;

import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.name.Named;
import com.google.inject.spi.LinkedKeyBinding;
import dev.watchpost.inject.internal.Parts;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The explicit bindings of an injector and its parents, the elements of a {@code Multibinder} included. */
final class GuiceParts implements Parts {
    private final Injector injector;

    /** An unscoped binding makes an object each time, and a part that has two roles must be one object. */
    private final Map<Key<?>, Object> instances = new HashMap<>();

    @Inject
    GuiceParts(Injector injector) {
        this.injector = injector;
    }

    @Override
    public <T> List<Part<T>> find(Class<T> type) {
        List<Binding<?>> bindings = Stream.iterate(injector, Objects::nonNull, Injector::getParent)
                .flatMap(each -> each.getBindings().values().stream())
                .filter(binding ->
                        type.isAssignableFrom(binding.getKey().getTypeLiteral().getRawType()))
                .toList();
        Set<Key<?>> behindAnother = new HashSet<>();
        for (Binding<?> binding : bindings) {
            if (binding instanceof LinkedKeyBinding<?> link) {
                behindAnother.add(link.getLinkedKey());
            }
        }
        return bindings.stream()
                .<Key<?>>map(Binding::getKey)
                .filter(key -> !behindAnother.contains(key))
                .map(key -> new Part<>(
                        type.cast(instances.computeIfAbsent(key, injector::getInstance)),
                        key.getAnnotation() instanceof Named named ? named.value() : "",
                        key.getAnnotationType() == null))
                .toList();
    }
}
