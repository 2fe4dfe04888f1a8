package dev.watchpost.testkit;

import static dev.watchpost.testkit.ScriptedReply.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteDataSource;

class FaultsTest {
    private static final Instant START = Instant.parse("2026-03-02T13:00:00Z");
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final TagKey KEY = new TagKey("default", "1", "watcher/urgent");

    private final SimulatedClock clock = SimulatedClock.at(START);
    private final Faults faults = Faults.on(clock);
    private final TagLedger real = TagLedger.inMemory();
    private final TagLedger ledger = faults.ledger(real);

    @Test
    void aSpellFailsItsOwnPortFromItsStartUntilItsEnd() {
        faults.during(Port.LEDGER, Kind.OUTAGE, START.plus(MINUTE), MINUTE)
                .during(Port.MEMORY, Kind.OUTAGE, START, Duration.ofDays(1));
        assertThat(ledger.tags("default", List.of("1"))).isEmpty();

        clock.advance(MINUTE);
        assertThatThrownBy(() -> ledger.claim(KEY, "a", START)).hasCauseInstanceOf(ConnectException.class);

        clock.advance(MINUTE);
        assertThat(ledger.claim(KEY, "b", START).granted()).isTrue();
        assertThat(faults.strikes())
                .extracting(Faults.Strike::at, Faults.Strike::spell, Faults.Strike::call)
                .containsExactly(tuple(START.plus(MINUTE), faults.spells().get(0), "claim"));
    }

    @Test
    void aHangTakesItsTimeAndHasNoEffect() {
        faults.hangFor(Duration.ofMinutes(7)).during(Port.LEDGER, Kind.HANG, START, MINUTE);

        assertThatThrownBy(() -> ledger.claim(KEY, "a", START)).hasCauseInstanceOf(SocketTimeoutException.class);

        assertThat(clock.instant()).isEqualTo(START.plusSeconds(420));
        assertThat(real.tags("default", List.of("1"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"OUTAGE,Retry,0", "HANG,Unknown,0", "LOST_ANSWER,Unknown,1", "REFUSAL,Rejected,0"})
    void aNotifierStaysHonest(Kind kind, String result, int posted) {
        RecordingNotifier people = new RecordingNotifier();
        Notifier notifier =
                faults.during(Port.NOTIFIER, kind, START, Duration.ofHours(1)).notifier(people);
        Notification message = Notification.builder(Notification.Kind.NOTICE, "id", "default", "#ops")
                .title("Look")
                .build();

        SendResult sent = notifier.send(message);

        assertThat(sent.getClass().getSimpleName()).isEqualTo(result);
        assertThat(people.posted()).hasSize(posted);
        assertThat(notifier.lookUp(message, START)).isInstanceOf(LookUpResult.Retry.class);
    }

    @Test
    void aModelsGarbageTakesFiveFormsAndIsNeverTheReply() {
        ScriptedModel sound = ScriptedModel.reacting(turn -> call("alert", Map.of("id", 1)));
        ChatModel model = faults.during(Port.MODEL, Kind.GARBAGE, START, MINUTE).model(sound);
        ChatRequest request =
                ChatRequest.builder().messages(List.of(new Message.User("Go."))).build();
        ChatReply whole = sound.chat(request);

        Set<Object> forms = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            try {
                forms.add(model.chat(request));
            } catch (ModelException e) {
                forms.add(e.kind());
            }
        }

        assertThat(forms).hasSize(5).doesNotContain(whole);
    }

    @ParameterizedTest
    @CsvSource({"OUTAGE,false", "GARBAGE,false", "LOST_ANSWER,true"})
    void aStoreThatFailsHasTheEventOnlyIfItsAnswerWasLost(Kind kind, boolean stored, @TempDir Path folder) {
        SQLiteDataSource database = new SQLiteDataSource();
        database.setUrl("jdbc:sqlite:" + folder.resolve("state.db"));
        database.setSynchronous("OFF");
        Event event = Event.of("ticket_updated", Map.of()).withId("e1");
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(JdbcStore.of(faults.store(database)))
                .clock(clock)
                .notifier(new RecordingNotifier())
                .build()) {
            runtime.start();
            faults.during(Port.STORE, kind, START, MINUTE);
            assertThatThrownBy(() -> runtime.publish(event)).isInstanceOf(StoreUnavailableException.class);

            clock.advance(MINUTE);

            assertThat(runtime.publish(event).duplicate()).isEqualTo(stored);
        }
    }

    @Test
    void scatteredSpellsTakeUpTheirPartOfTheTimeAndFollowTheSeed() {
        List<Faults.Spell> spells = scatter(7);

        Duration down = Duration.ZERO;
        Instant free = START;
        for (Faults.Spell spell : spells) {
            assertThat(spell.from()).isAfterOrEqualTo(free);
            assertThat(spell.until()).isBeforeOrEqualTo(spell.from().plusSeconds(3600));
            down = down.plus(Duration.between(spell.from(), spell.until()));
            free = spell.until();
        }
        assertThat(down).isEqualTo(Duration.ofDays(1));
        assertThat(free).isBeforeOrEqualTo(START.plus(Duration.ofDays(10)));
        assertThat(spells).isEqualTo(scatter(7)).isNotEqualTo(scatter(8));
    }

    private List<Faults.Spell> scatter(long seed) {
        return Faults.on(clock, seed)
                .scatter(Port.DATA, Kind.OUTAGE, START, Duration.ofDays(10), 0.1, Duration.ofHours(1))
                .spells();
    }

    @Test
    void refusesASpellInWhichNothingCouldFail() {
        assertThatThrownBy(() -> faults.during(Port.DATA, Kind.OUTAGE, START, Duration.ZERO))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> faults.during(Port.DATA, Kind.OUTAGE, START, MINUTE, 0))
                .isInstanceOf(InvalidInputException.class);
    }
}
