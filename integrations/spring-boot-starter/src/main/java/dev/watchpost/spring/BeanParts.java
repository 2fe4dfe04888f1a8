package dev.watchpost.spring;

import dev.watchpost.inject.internal.Parts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;

/** The application's beans, in their {@code @Order}. The default of a type is the one that Spring would inject. */
record BeanParts(ConfigurableListableBeanFactory beans) implements Parts {
    @Override
    public <T> List<Part<T>> find(Class<T> type) {
        Map<String, T> byName = new LinkedHashMap<>();
        // Unlike getBeansOfType, this does not pass over a bean that is part of a cycle.
        for (String name : beans.getBeanNamesForType(type)) {
            if (definition(name).map(BeanDefinition::isAutowireCandidate).orElse(true)) {
                byName.put(name, beans.getBean(name, type));
            }
        }
        List<T> ordered = beans.getBeanProvider(type).orderedStream().toList();
        boolean hasPrimary = byName.keySet().stream().anyMatch(this::isPrimary);
        return byName.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        bean -> Math.floorMod(ordered.indexOf(bean.getValue()), ordered.size() + 1)))
                .map(bean -> new Part<>(
                        bean.getValue(),
                        bean.getKey(),
                        hasPrimary ? isPrimary(bean.getKey()) : isCandidate(bean.getKey())))
                .toList();
    }

    private boolean isPrimary(String name) {
        return definition(name).map(BeanDefinition::isPrimary).orElse(false);
    }

    private boolean isCandidate(String name) {
        return !(definition(name).orElse(null) instanceof AbstractBeanDefinition bean) || bean.isDefaultCandidate();
    }

    private Optional<BeanDefinition> definition(String name) {
        return beans.containsBeanDefinition(name) ? Optional.of(beans.getMergedBeanDefinition(name)) : Optional.empty();
    }
}
