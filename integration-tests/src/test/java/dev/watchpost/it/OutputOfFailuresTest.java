package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.watchpost.testsupport.Logs;
import dev.watchpost.testsupport.OutputOfFailures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.slf4j.LoggerFactory;

class OutputOfFailuresTest {
    @Test
    void onlyAFailingTestShowsItsOutputAndOnlyTheEndOfALongOne() throws Exception {
        LauncherConfig config = LauncherConfig.builder()
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestExecutionListeners(new OutputOfFailures(true))
                .build();

        String shown = Logs.during(() -> LauncherFactory.create(config)
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectClass(Noisy.class))
                        .configurationParameter("noisy", "true")
                        .build()));

        assertThat(shown)
                .contains("fails()", "bytes are left out", "the cause", "AssertionError: the failure")
                .doesNotContain("on purpose", "the start")
                .hasSizeLessThan(70_000);
    }

    @EnabledIf("isAskedFor")
    static class Noisy {
        static boolean isAskedFor(ExtensionContext context) {
            return context.getConfigurationParameter("noisy").isPresent();
        }

        @Test
        void passes() {
            LoggerFactory.getLogger(Noisy.class).error("on purpose");
        }

        @Test
        void fails() {
            System.out.println("the start" + ".".repeat(200_000));
            LoggerFactory.getLogger(Noisy.class).error("the cause");
            throw new AssertionError("the failure");
        }
    }
}
