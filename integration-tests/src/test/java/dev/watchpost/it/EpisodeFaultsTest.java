package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.Silence;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** One alert for each episode, when scans fail or overlap and when the ledger or the notifier is away. */
class EpisodeFaultsTest extends WithEpisodes {
    @Test
    void aScanThatFailsClearsNothingUntilItsRetryFinishes() {
        start(WHEN_CLEAR);
        turns(1, "urgent");
        set(1, "closed");
        duringNextQueries.add(() -> {
            throw new UncheckedIOException(new IOException("connection reset"));
        });

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.FAILED);
        assertThat(showing()).containsExactly("1");

        duringNextQueries.add(() -> {
            throw new UncheckedIOException(new IOException("connection reset"));
        });
        turns(1, "closed");
        assertThat(showing()).containsExactly("1");
        minutes(5);
        assertThat(showing()).containsExactly("1 Cleared");
    }

    @Test
    void aScanThatIsCappedOrAsOfAnotherTimeOrAboutAnotherSubjectClearsNothing() {
        start(WHEN_CLEAR, "model: none\nlimits: {alerts: 1}", builder -> {});
        turns(9, "urgent");
        set(9, "closed");
        test.run(RunRequest.of("watcher").withAsOf(START.minusSeconds(60)));
        turns(1, "urgent");
        tickets.urgent(3);
        test.run("watcher");
        assertThat(showing()).containsExactly("9", "1", "2");

        test.run("watcher");
        assertThat(showing()).containsExactly("9 Cleared", "1", "2", "3");
    }

    @Test
    void aSilencedSubjectClearsWhenTheSilenceEnds() {
        Alerts alerts = start(WHEN_CLEAR);
        turns(1, "urgent");
        alerts.silence(Silence.Scope.of("watcher", null, null), START.plusSeconds(3600), "Migration", "ana");
        turns(1, "closed");
        minutes(59);
        assertThat(showing()).containsExactly("1");

        minutes(1);
        assertThat(showing()).containsExactly("1 Cleared");
    }

    @Test
    void anEventThatIsSkippedWhileItsEpisodeIsBeingOpenedIsNotLost() {
        start(WHEN_CLEAR);
        duringNextQuery(() -> {
            set(1, "closed");
            test.publish(updated(1, "closed"));
        });
        turns(1, "urgent");
        minutes(1);

        assertThat(showing()).containsExactly("1 Cleared");
    }

    @Test
    void aSlowScanDoesNotClearWhatBeganAfterItRead() {
        start(WHEN_CLEAR);
        duringNextQuery(() -> {
            minutes(1);
            turns(1, "urgent");
            assertThat(showing()).containsExactly("1");
        });

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(showing()).containsExactly("1");
    }

    @Test
    void aSlowScanDoesNotRaiseAgainWhatClearedAfterItRead() {
        start(WHEN_CLEAR);
        turns(1, "urgent");
        duringNextQuery(() -> {
            minutes(1);
            turns(1, "closed");
            assertThat(showing()).containsExactly("1 Cleared");
        });

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(showing()).containsExactly("1 Cleared");
    }

    @Test
    void aSubjectThatLeavesWhileASlowScanHoldsItsRowIsLookedAtAfterIt() {
        start(WHEN_CLEAR);
        set(1, "urgent");
        duringNextQuery(() -> {
            set(1, "closed");
            test.publish(updated(1, "urgent"));
        });
        test.run("watcher");
        minutes(1);

        assertThat(showing()).containsExactly("1 Cleared");
    }

    @Test
    void episodesThatPassWhileTheNotifierIsDownAreEachPostedOnce() {
        start(WHEN_CLEAR);
        test.notifier().retryNext(Duration.ofHours(1));
        for (int i = 0; i < 2; i++) {
            turns(1, "urgent");
            turns(1, "closed");
        }
        turns(1, "urgent");
        minutes(61);
        turns(1, "urgent");

        assertThat(showing()).containsExactly("1 Cleared", "1 Cleared", "1");
        assertThat(test.runtime().tags(1)).containsExactly("watcher/urgent");
    }

    @Test
    void aHostsLedgerThatFailsToReleaseNeitherHidesTheNextEpisodeNorFreesItsTagLater() {
        TagLedger real = TagLedger.inMemory();
        AtomicBoolean releases = new AtomicBoolean();
        TagLedger ledger = (TagLedger) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TagLedger.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("release") && !releases.get()) {
                        throw new IllegalStateException("down");
                    }
                    return method.invoke(real, arguments);
                });
        start(WHEN_CLEAR, "model: none", builder -> builder.ledger(ledger));
        turns(1, "urgent");
        turns(1, "closed");
        assertThat(test.runtime().tags(1)).containsExactly("watcher/urgent");

        releases.set(true);
        turns(1, "urgent");
        assertThat(showing()).containsExactly("1 Cleared", "1");
        minutes(5);
        turns(1, "urgent");

        assertThat(showing()).containsExactly("1 Cleared", "1");
        assertThat(test.runtime().tags(1)).containsExactly("watcher/urgent");
    }

    @Test
    void aWaitThatEndsDuringAPauseIsTakenUpAfterIt() {
        start("for: 15m");
        turns(1, "urgent");
        test.runtime().agents().pause("watcher");
        minutes(60);
        assertThat(showing()).isEmpty();

        test.runtime().agents().resume("watcher");
        minutes(15);
        assertThat(showing()).containsExactly("1");
    }

    @Test
    void aRenamedAgentKeepsItsEpisodesAndItsWaits() {
        String keys = WHEN_CLEAR + "; for: 15m";
        start(keys);
        turns(1, "urgent");
        minutes(15);
        turns(2, "urgent");

        deploy(watcher("renamed", keys, "model: none\nrenamed_from: watcher"), builder -> {});
        turns(1, "closed");
        minutes(15);

        assertThat(showing()).containsExactly("1 Cleared", "2");
    }

    @Test
    void erasureAndRetentionRemoveEpisodes() {
        start("for: 15m", "model: none", builder -> builder.retention(Duration.ofDays(1)));
        turns(1, "urgent");
        turns(2, "urgent");
        turns(3, "urgent");
        test.runtime().erase(1);
        turns(2, "closed");
        minutes(3 * 24 * 60);

        assertThat(place.column("SELECT subject FROM wp_episodes")).containsExactly("3");
        assertThat(showing()).containsExactly("3");
    }
}
