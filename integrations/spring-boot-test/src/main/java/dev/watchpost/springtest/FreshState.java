package dev.watchpost.springtest;

import dev.watchpost.AgentRuntime;
import dev.watchpost.testkit.RecordingNotifier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/** Spring keeps one application for many tests, and an alert that one test raised would stay away in the next. */
final class FreshState implements AfterEachCallback {
    @Override
    public void afterEach(ExtensionContext context) {
        ApplicationContext application = SpringExtension.getApplicationContext(context);
        application.getBean(AgentRuntime.class).eraseTenant();
        application.getBean(RecordingNotifier.class).clear();
    }
}
