package dev.watchpost.helpdesk;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Takes tickets at {@code /tickets}, and serves the operator's console at {@code /watchpost/}. */
@SpringBootApplication(proxyBeanMethods = false)
public final class HelpDeskApplication {
    private HelpDeskApplication() {}

    /** Starts the application. */
    public static void main(String[] arguments) {
        SpringApplication.run(HelpDeskApplication.class, arguments);
    }
}
