package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.skill.internal.SkillFile;
import dev.watchpost.workflow.WorkflowFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Valid YAML that does not say what was typed. In the tables, ⏎ is a line break. */
class TypedYamlTest {
    private static AgentDefinition agent(String settings) {
        return AgentFiles.parse("a.md", "---\n" + settings.replace("⏎", "\n") + "\n---\nLook.");
    }

    private static String sql(String typed) {
        return agent("watch:⏎- tag: t⏎  sql: " + typed.replace("⏎", "⏎    "))
                .watch()
                .get(0)
                .sql();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            >⏎SELECT id FROM t -- open ones⏎WHERE is_open = 1         => the comment '-- open ones WHERE is_open = 1' hides
            >-⏎-- open ones⏎SELECT id FROM t                          => hides what follows it; write sql: |
            >⏎SELECT id FROM t --⏎WHERE a -- b                        => hides what follows
            >⏎SELECT id FROM t -- it's open⏎WHERE s = 'open'          => hides what follows
            >⏎SELECT id FROM t # open ones⏎WHERE is_open = 1          => hides what follows
            SELECT id FROM t -- open ones⏎WHERE is_open = 1           => hides what follows
            ⏎SELECT id FROM t--open⏎WHERE is_open = 1                 => hides what follows
            "SELECT id FROM t -- open ones⏎WHERE is_open = 1"         => hides what follows
            'SELECT id FROM t -- open ones⏎WHERE s = ''open'''         => hides what follows
            SELECT id FROM t WHERE meta #>> '{a}' = 'x'               => YAML reads '#>>' as the start of a comment
            "SELECT id FROM t WHERE s LIKE 'a\\_b'"                   => YAML turns \\_ into an invisible character
            "SELECT id FROM t WHERE s ~ '\\bwire'"                    => YAML turns \\b into an invisible character
            """)
    void refusesSqlThatYamlWouldChange(String typed, String cause) {
        assertThatThrownBy(() -> sql(typed))
                .hasMessageStartingWith("a.md:4: watch[0].sql: ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            |⏎SELECT id -- open ones⏎FROM t          => SELECT id -- open ones⏎FROM t
            >⏎SELECT id⏎FROM t -- all⏎-- of them     => SELECT id FROM t -- all -- of them
            >⏎SELECT id -- the key⏎⏎FROM t           => SELECT id -- the key⏎FROM t
            >⏎SELECT id -- the key⏎  FROM t          => SELECT id -- the key⏎  FROM t
            >⏎SELECT '--', "a--b" /* -- */⏎FROM t    => SELECT '--', "a--b" /* -- */ FROM t
            "SELECT id -- it's \\"a\\"\\n⏎FROM t"    => SELECT id -- it's "a"⏎ FROM t
            SELECT a⏎- b FROM t  #all of them        => SELECT a - b FROM t
            "SELECT 'a\\\\_b'"                       => SELECT 'a\\_b'
            """)
    void keepsSqlThatMeansWhatItSays(String typed, String read) {
        assertThat(sql(typed)).isEqualTo(read.replace("⏎", "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            channel: “#alerts”                                     => 2: channel: has curly quotes
            channel: ‘#alerts’                                     => 2: channel: has curly quotes
            channel: „#alerts“                                     => 2: channel: has curly quotes
            channel: « #alerts »                                   => 2: channel: has curly quotes
            channel: “#alerts"                                     => 2: channel: has curly quotes
            channel: "#alerts”⏎name: "A"                           => 2: has curly quotes
            name: “Late: all”                                      => 2: has curly quotes
            name: ‘It’s late’                                      => 2: name: has curly quotes
            “name”: A                                              => 2: “name”: has curly quotes
            approval: {approvers: [“U01”]}                         => 2: approval.approvers[0]: has curly quotes
            approval:⏎  approvers: “U01”, “U02”                    => 3: approval.approvers: has curly quotes
            triggers: [{cron: “0 9 * * *”, zone: UTC}]             => 2: triggers[0].cron: has curly quotes
            triggers: [{event: e, where: {status: “open”}}]        => 2: triggers[0].where.status: has curly quotes
            triggers: [{event: e, where: {status: ! closed}}]      => YAML reads '!' as a tag
            triggers: [{event: e, where: {status: != "closed"}}]   => YAML reads '!=' as a tag
            triggers: [{event: e, where: {status: !in [a, b]}}]    => YAML reads '!in' as a tag
            triggers:⏎- event: e⏎  where:⏎    replies: >5          => 5: triggers[0].where.replies: YAML reads > as
            triggers:⏎- event: e⏎  where:⏎    <<: {a: 1}           => merge keys are not supported
            triggers: [{event: e, where: {amount: {gt: 1,000}}}]   => YAML ends a value at a comma
            output_kind: k⏎output_schema: {description: A, in B}   => YAML ends a value at a comma
            approval:⏎  approvers:⏎  - U01⏎    - U02               => 4: approval.approvers[0]: YAML joins these lines
            approval:⏎  approvers:⏎    -U01⏎    -U02               => 3: approval.approvers: YAML joins these lines
            description: Posts to #support                         => YAML reads '#support' as the start of a comment
            watch: ⏎- tag: t⏎  sql: s⏎  title: Ticket # {id}       => YAML reads '# {id}' as the start of a comment
            name: &Co tickets                                      => YAML reads '&Co' as an anchor
            """)
    void namesOneCauseWhereYamlWouldChangeASetting(String settings, String cause) {
        assertThatThrownBy(() -> agent(settings))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        refusal -> assertThat(refusal.problems()).hasSize(1))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            name: “Late” tickets                 => name: "“Late” tickets"
            name: “Late” or “lost”               => name: "“Late” or “lost”"
            name: Tickets that are “late”        => name: "Tickets that are “late”"
            name: ’t Hooft’s desk                => name: "’t Hooft’s desk"
            name: Late # for now                 => name: Late
            name: Late   #for now                => name: Late
            status: shadow #for now              => status: shadow
            channel: alerts #for now             => channel: alerts
            name: &n Late⏎description: *n        => name: Late⏎description: Late
            channel: &main "#alerts"             => channel: "#alerts"
            channel: "#alerts\u200B"             => channel: "#alerts"
            limits: {alerts: 5, time: }          => limits: {alerts: 5}
            triggers: {event: e, where: {id: !!str 7}} => triggers: {event: e, where: {id: "7"}}
            """)
    void keepsASettingThatMeansWhatItSays(String typed, String plain) {
        assertThat(agent(typed)).isEqualTo(agent(plain));
    }

    @Test
    void aWorkflowHasTheSameChecks() {
        assertThatThrownBy(() -> WorkflowFiles.parse("w.yaml", """
                        steps:
                          - name: draft
                            agent: writer
                            task: Draft the note for #releases
                            output_kind: note
                            destination: “#releases”
                        """))
                .hasMessageContainingAll(
                        "w.yaml:4: steps[0].task: YAML reads '#releases'", "w.yaml:6: steps[0].destination: has curly");
    }

    @Test
    void aSkillIsWrittenForOtherProgramsTooAndKeepsItsOddities() {
        String text =
                "---\nname: tone\ndescription: “Warm”\nargument-hint: “topic”\nmetadata: {a: b, c}\n---\nBe warm.";

        assertThat(SkillFile.parse("tone", text, warning -> {}).description()).isEqualTo("“Warm”");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            limits: {alerts_per_hour: 1.000}                          => 1.000 could mean 1 or 1000
            min_precision: >0.8                                       => write a threshold as the number alone
            watch: {tag: t, sql: SELECT 1, rearm: 1M}                 => 1M could mean minutes or months
            alerts: {tags: {t: {to: ["#support, pagerduty:support"]}}} => to[0]: must be a list
            alerts: {tags: {t: {to: "#support; #leads"}}}             => to: must be a list
            alerts:⏎  escalate:⏎  - after: 1h⏎    to: U02, webhook:ops => to: must be a list
            ---⏎# Pasted.⏎name: Triage                                => a.md:2: this second --- ends the front matter
            """)
    void refusesWhatWouldBeReadAsSomethingElse(String typed, String cause) {
        assertThatThrownBy(() -> agent(typed)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slack: #support", "mail:ann@example.com, bo@example.com", "Team room"})
    void keepsOneDestinationWithASpaceOrAComma(String to) {
        assertThat(agent("channel: x⏎alerts: {escalate: {after: 1h, to: \"" + to + "\"}}")
                        .alerts()
                        .at("/escalate/0/to")
                        .asText())
                .isEqualTo(to);
    }

    @Test
    void aStoredEscalationWithSeveralDestinationsInOneTextStillOpens() {
        JsonNode stored = Json.parse("""
                {"id": "a", "channel": "x", "alerts": {"escalate": [{"after": "1h", "to": "#a, #b"}]}}""");

        assertThat(AgentDefinition.fromJson(stored)
                        .alerts()
                        .at("/escalate/0/to")
                        .asText())
                .isEqualTo("#a, #b");
    }
}
