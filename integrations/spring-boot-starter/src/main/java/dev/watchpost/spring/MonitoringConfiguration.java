package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.inject.RuntimeCustomizer;
import dev.watchpost.micrometer.HealthGauges;
import dev.watchpost.micrometer.MicrometerListener;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Metrics and health, for an application that has them. Boot 3 and 4 keep the health types in different packages. */
@Configuration(proxyBeanMethods = false)
class MonitoringConfiguration {
    private static final String HEALTH_SWITCH = "management.health.watchpost.enabled";

    @Bean
    @ConditionalOnMissingBean(MicrometerListener.class)
    RuntimeCustomizer watchpostCounters(ObjectProvider<MeterRegistry> registry) {
        return builder -> registry.ifUnique(meters -> builder.listener(MicrometerListener.of(meters)));
    }

    /** Not a MeterBinder bean, which the registry would need while the runtime needs the registry. */
    @Bean
    @ConditionalOnMissingBean(HealthGauges.class)
    SmartInitializingSingleton watchpostGauges(ObjectProvider<MeterRegistry> registry, AgentRuntime runtime) {
        return () -> registry.ifUnique(HealthGauges.of(runtime)::bindTo);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = HEALTH_SWITCH, matchIfMissing = true)
    static class Boot4 {
        @Bean
        @ConditionalOnMissingBean(name = "watchpostHealthIndicator")
        org.springframework.boot.health.contributor.HealthIndicator watchpostHealthIndicator(AgentRuntime runtime) {
            return () -> {
                HealthReport report = HealthReport.of(runtime.health());
                return org.springframework.boot.health.contributor.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnMissingClass("org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = HEALTH_SWITCH, matchIfMissing = true)
    static class Boot3 {
        @Bean
        @ConditionalOnMissingBean(name = "watchpostHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator watchpostHealthIndicator(AgentRuntime runtime) {
            return () -> {
                HealthReport report = HealthReport.of(runtime.health());
                return org.springframework.boot.actuate.health.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }
}
