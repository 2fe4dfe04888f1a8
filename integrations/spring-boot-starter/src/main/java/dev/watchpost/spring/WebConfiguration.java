package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.web.WatchpostServlet;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.console.Authenticator;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.csrf.CsrfFilter;

/**
 * Serves the console behind the application's own security, and the webhooks, which are signed, in front of it. It adds
 * no SecurityFilterChain: that would switch off Boot's default one, and leave the rest of the application open.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
class WebConfiguration {
    /** Before Spring Security and any filter that reads a form's body, and after the one that times requests. */
    private static final int EARLY = Ordered.HIGHEST_PRECEDENCE + 100;

    @Bean
    @ConditionalOnMissingBean(name = "watchpostServlet")
    ServletRegistrationBean<WatchpostServlet> watchpostServlet(
            WatchpostProperties properties,
            AgentRuntime runtime,
            ObjectProvider<OperatorConsole> own,
            ObjectProvider<Authenticator> authenticator) {
        Optional<WebHandler> console = Optional.<WebHandler>ofNullable(own.getIfAvailable())
                .or(() -> Optional.ofNullable(authenticator.getIfAvailable())
                        .map(users -> OperatorConsole.builder(runtime)
                                .authenticator(users)
                                .build()))
                .filter(unused -> properties.console().enabled());
        return new ServletRegistrationBean<>(
                new WatchpostServlet(console.orElse(request -> Optional.empty())), below(properties, "/*"));
    }

    @Bean
    @ConditionalOnMissingBean
    WebhookIntake watchpostIntake(
            WatchpostProperties properties, AgentRuntime runtime, ConfigurableListableBeanFactory beans) {
        return Webhooks.intake(properties.webhooks(), new BeanParts(beans), runtime);
    }

    /** A filter is made as the server starts, which is too early for the runtime and its database. */
    @Bean
    FilterRegistrationBean<Filter> watchpostWebhooks(
            WatchpostProperties properties, ObjectProvider<WebhookIntake> intake) {
        WatchpostServlet servlet =
                new WatchpostServlet(request -> intake.getObject().handle(request));
        return early((request, response, rest) -> servlet.service(request, response), below(properties, "/webhooks/*"));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(CsrfFilter.class)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class Security {
        @Bean
        @ConditionalOnMissingBean
        Authenticator watchpostAuthenticator(WatchpostProperties properties) {
            return request -> Optional.ofNullable(
                            SecurityContextHolder.getContext().getAuthentication())
                    .filter(Authentication::isAuthenticated)
                    .flatMap(user -> consoleUser(user, properties.console()));
        }

        /** The console sends no CSRF token, and refuses cross-site writes by their origin. */
        @Bean
        FilterRegistrationBean<Filter> watchpostCsrfExemption(WatchpostProperties properties) {
            Filter exemption = (request, response, rest) -> {
                CsrfFilter.skipRequest((HttpServletRequest) request);
                rest.doFilter(request, response);
            };
            return early(exemption, below(properties, "/api/*"));
        }

        private static Optional<ConsoleUser> consoleUser(Authentication user, WatchpostProperties.Console console) {
            Set<String> authorities = AuthorityUtils.authorityListToSet(user.getAuthorities());
            if (authorities.contains(console.operatorAuthority())) {
                return Optional.of(ConsoleUser.operator(user.getName()));
            }
            return authorities.contains(console.viewerAuthority())
                    ? Optional.of(ConsoleUser.viewer(user.getName()))
                    : Optional.empty();
        }
    }

    private static FilterRegistrationBean<Filter> early(Filter filter, String pattern) {
        FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
        registration.addUrlPatterns(pattern);
        registration.setOrder(EARLY);
        return registration;
    }

    private static String below(WatchpostProperties properties, String pattern) {
        if (!properties.path().matches("(/[\\w.-]+)+/?")) {
            throw new InvalidInputException("watchpost.path", "must be a path below the root, such as /watchpost");
        }
        return properties.path().replaceFirst("/$", "") + pattern;
    }
}
