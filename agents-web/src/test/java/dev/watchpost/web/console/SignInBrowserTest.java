package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SignInBrowserTest extends BrowserTest {
    @Test
    void aLinkSignsInOnceAndLeavesNoTokenInTheAddress() throws Exception {
        start(builder -> {});
        press("Sign out");
        see("Access token");

        String link =
                tokens.oneTimeLink(server.uri(""), ConsoleUser.viewer("vic")).toString();
        browser.get(link);
        see("vic", "viewer");
        assertThat(browser.getCurrentUrl()).doesNotContain("token");

        press("Sign out");
        see("Access token");
        browser.get(link);
        see("The token is wrong, has expired or has been used");
    }

    @Test
    void theMountPointWithoutItsSlashOpensTheConsole() throws Exception {
        start(builder -> {});

        browser.get(server.uri("#/agents").toString());

        see("No agents yet");
        assertThat(browser.getCurrentUrl()).endsWith("/ops/console/#/agents");
    }
}
