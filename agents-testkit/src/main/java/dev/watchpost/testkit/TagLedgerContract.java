package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link TagLedger} must do. Extend it in your own tests. */
public abstract class TagLedgerContract {
    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00.123Z");
    private static final String TAG = "auditor/stale";
    private static final TagKey KEY = new TagKey("acme", "42", TAG);

    /** For subclasses. */
    protected TagLedgerContract() {}

    /** An empty ledger. Each test calls this once. */
    protected abstract TagLedger newLedger();

    @Test
    void theFirstClaimWinsAndTheSecondLearnsWhoHoldsTheTag() {
        TagLedger ledger = newLedger();

        assertThat(ledger.claim(KEY, "first", NOW)).isEqualTo(new Claim(true, "first", NOW));
        assertThat(ledger.claim(KEY, "second", NOW.plusSeconds(5))).isEqualTo(new Claim(false, "first", NOW));
    }

    @Test
    void theOwnerMayClaimAgainAndKeepsTheFirstTime() {
        TagLedger ledger = newLedger();
        ledger.claim(KEY, "owner", NOW);

        assertThat(ledger.claim(KEY, "owner", NOW.plusSeconds(5))).isEqualTo(new Claim(true, "owner", NOW));
    }

    @Test
    void onlyTheOwnerReleasesAndOnlyThatTag() {
        TagLedger ledger = newLedger();
        assertThat(ledger.release(KEY, "owner")).isFalse();
        ledger.claim(KEY, "owner", NOW);
        ledger.claim(new TagKey("acme", "42", "auditor/other"), "owner", NOW);

        assertThat(ledger.release(KEY, "stranger")).isFalse();
        assertThat(ledger.release(KEY, "owner")).isTrue();
        assertThat(ledger.release(KEY, "owner")).isFalse();
        assertThat(ledger.tags("acme", List.of("42"))).isEqualTo(Map.of("42", Set.of("auditor/other")));
        assertThat(ledger.claim(KEY, "next", NOW.plusSeconds(5)))
                .isEqualTo(new Claim(true, "next", NOW.plusSeconds(5)));
    }

    @Test
    void keysThatDifferInAnyWayAreApart() {
        TagLedger ledger = newLedger();
        List<TagKey> keys = List.of(
                KEY,
                new TagKey("globex", "42", TAG),
                new TagKey("acme", "042", TAG),
                new TagKey("acme4", "2", TAG),
                new TagKey("acme", "inc-1", TAG),
                new TagKey("acme", "INC-1", TAG),
                new TagKey("acme", "o'neil%_ é 🚨", TAG),
                new TagKey("acme", "x".repeat(Subjects.MAX_LENGTH), TAG));

        for (TagKey key : keys) {
            assertThat(ledger.claim(key, "owner" + keys.indexOf(key), NOW).granted())
                    .as("%s", key)
                    .isTrue();
            assertThat(ledger.tags(key.tenant(), List.of(key.subject()))).isEqualTo(Map.of(key.subject(), Set.of(TAG)));
        }
    }

    @Test
    void givesTheTagsOfManySubjectsAndLeavesOutThoseWithNone() {
        TagLedger ledger = newLedger();
        ledger.claim(KEY, "a", NOW);
        ledger.claim(new TagKey("acme", "42", "watcher/busy"), "b", NOW);
        ledger.claim(new TagKey("acme", "69999", TAG), "c", NOW);
        ledger.claim(new TagKey("acme", "unasked", TAG), "d", NOW);
        ledger.claim(new TagKey("globex", "7", TAG), "e", NOW);
        // More than a database takes as the parameters of one statement.
        List<String> subjects =
                IntStream.range(0, 70_000).mapToObj(Integer::toString).toList();

        assertThat(ledger.tags("acme", subjects))
                .isEqualTo(Map.of("42", Set.of(TAG, "watcher/busy"), "69999", Set.of(TAG)));
        assertThat(ledger.tags("acme", List.of())).isEmpty();
        assertThat(ledger.tags("nobody", List.of("42", "42"))).isEmpty();
    }

    @Test
    void forgetsOneSubjectOrOneTenant() {
        TagLedger ledger = newLedger();
        List<String> subjects = List.of("42", "43");
        for (String subject : subjects) {
            ledger.claim(new TagKey("acme", subject, TAG), "a" + subject, NOW);
            ledger.claim(new TagKey("globex", subject, TAG), "g" + subject, NOW);
        }

        ledger.forgetSubject("acme", "42");
        assertThat(ledger.tags("acme", subjects)).containsOnlyKeys("43");
        ledger.forgetTenant("acme");
        assertThat(ledger.tags("acme", subjects)).isEmpty();
        assertThat(ledger.tags("globex", subjects)).containsOnlyKeys("42", "43");
        assertThat(ledger.claim(KEY, "later", NOW).granted()).isTrue();
    }

    @Test
    void ofClaimsThatRaceExactlyOneIsGrantedAndAllNameIt() throws Exception {
        TagLedger ledger = newLedger();
        for (int round = 0; round < 20; round++) {
            TagKey key = new TagKey("acme", "s" + round, TAG);

            List<Claim> claims = Race.run(6, number -> ledger.claim(key, key.subject() + "-" + number, NOW));

            assertThat(claims).filteredOn(Claim::granted).hasSize(1);
            assertThat(claims)
                    .extracting(Claim::owner)
                    .containsOnly(claims.get(0).owner());
        }
    }

    @Test
    void aTagThatIsClaimedAndReleasedInARaceNeverHasTwoHolders() throws Exception {
        TagLedger ledger = newLedger();

        List<Boolean> heldUntilReleased = Race.run(
                4,
                number -> IntStream.range(0, 25)
                        .mapToObj(round -> number + "-" + round)
                        .allMatch(owner -> !ledger.claim(KEY, owner, NOW).granted() || ledger.release(KEY, owner)));

        assertThat(heldUntilReleased).containsOnly(true);
        assertThat(ledger.tags("acme", List.of("42"))).isEmpty();
    }
}
