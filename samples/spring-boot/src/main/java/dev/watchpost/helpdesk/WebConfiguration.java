package dev.watchpost.helpdesk;

import dev.watchpost.AgentRuntime;
import dev.watchpost.web.WatchpostServlet;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import java.util.Optional;
import java.util.Set;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;

/** Mounts the console behind Spring Security, which says who the user is. */
@Configuration(proxyBeanMethods = false)
class WebConfiguration {
    @Bean
    SecurityFilterChain security(HttpSecurity http) {
        return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                .httpBasic(Customizer.withDefaults())
                // The console refuses cross-site writes itself, and no form can send the JSON that /tickets takes.
                .csrf(csrf -> csrf.ignoringRequestMatchers("/watchpost/**", "/tickets"))
                .build();
    }

    @Bean
    ServletRegistrationBean<WatchpostServlet> console(AgentRuntime runtime) {
        WebHandler console = OperatorConsole.builder(runtime)
                .authenticator(request -> Optional.ofNullable(
                                SecurityContextHolder.getContext().getAuthentication())
                        .flatMap(WebConfiguration::consoleUser))
                .build();
        return new ServletRegistrationBean<>(new WatchpostServlet(console), "/watchpost/*");
    }

    private static Optional<ConsoleUser> consoleUser(Authentication user) {
        Set<String> roles = AuthorityUtils.authorityListToSet(user.getAuthorities());
        if (roles.contains("ROLE_OPERATOR")) {
            return Optional.of(ConsoleUser.operator(user.getName()));
        }
        return roles.contains("ROLE_VIEWER") ? Optional.of(ConsoleUser.viewer(user.getName())) : Optional.empty();
    }
}
