package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.inject.internal.RuntimeProvider;
import dev.watchpost.slack.SlackSocketMode;
import dev.watchpost.time.BusinessDays;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ResourceLoader;

/** Makes the {@link AgentRuntime}, and each part of it for which the application has no bean of its own. */
@AutoConfiguration
@ConditionalOnProperty(name = "watchpost.enabled", matchIfMissing = true)
@EnableConfigurationProperties(WatchpostProperties.class)
@Import({PartsConfiguration.class, WebConfiguration.class, MonitoringConfiguration.class})
public final class WatchpostAutoConfiguration {
    WatchpostAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    AgentRuntime watchpost(ConfigurableListableBeanFactory beans) {
        return new RuntimeProvider(new BeanParts(beans)).get();
    }

    @Bean
    Settings watchpostSettings(
            WatchpostProperties properties,
            ConfigurableListableBeanFactory beans,
            ResourceLoader resources,
            Databases databases,
            BusinessDays calendar) {
        return new Settings(
                properties, new BeanParts(beans), new Folders(resources), databases, new Ranking(beans), calendar);
    }

    @Bean
    RuntimeLifecycle watchpostLifecycle(ObjectProvider<AgentRuntime> runtime, ObjectProvider<SlackSocketMode> sockets) {
        return new RuntimeLifecycle(runtime, sockets);
    }
}
