package dev.watchpost.salesforce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.testsupport.IdleClosingServer;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SalesforceAccountToolTest {
    private final Map<String, SalesforceCredentials> credentials = new HashMap<>();
    private final SalesforceAccountTool.Builder builder =
            SalesforceAccountTool.builder(tenant -> Optional.ofNullable(credentials.get(tenant)));
    private final Tool tool = builder.build();
    private LoopbackOrg org;

    @BeforeEach
    void startOrg() throws IOException {
        org = new LoopbackOrg();
        org.accounts.add(Json.parse("""
                {"attributes":{"type":"Account"},"Id":"001000000000001AAA","Name":"Made-up Bakery","AccountNumber":"B-7",
                 "Tier__c":"Gold","Owner":{"Name":"Owner One"},"Account_Manager__r":{"Name":"Manager One"},
                 "Account_Executive__r":{"Name":"Executive One"},"Growth_Manager__r":null}"""));
        credentials.put("acme", SalesforceCredentials.of(org.url(), "app", LoopbackOrg.SECRET));
    }

    @AfterEach
    void stopOrg() {
        org.close();
    }

    private static ToolResult ask(Tool tool, String tenant, Map<String, String> arguments) {
        return FakeToolContext.builder().tenant(tenant).build().call(tool, Json.write(arguments));
    }

    private String byName(String name) {
        return ask(tool, "acme", Map.of("name", name)).content();
    }

    private void addAccounts(String name, int count) {
        IntStream.range(0, count)
                .forEach(i ->
                        org.accounts.add(Json.object().put("Id", "001-" + i).put("Name", name)));
    }

    @ParameterizedTest
    @CsvSource({"businessId, B-7", "accountId, 001000000000001AAA", "name, made-up bakery"})
    void findsTheTierAndOwners(String by, String value) {
        assertThat(Json.parse(ask(tool, "acme", Map.of(by, value)).content()))
                .isEqualTo(Json.parse("""
                {"accounts":[{"id":"001000000000001AAA","name":"Made-up Bakery","url":"ORG/001000000000001AAA",
                  "tier":"Gold","accountManager":"Manager One","accountExecutive":"Executive One","growthManager":null}],
                 "truncated":false}""".replace("ORG", org.url())));
        assertThat(tool.effect()).isEqualTo(Tool.Effect.NONE);
    }

    @Test
    void aServerThatClosesIdleConnectionsAnswersEachCallOnce() throws IOException {
        try (var server = new IdleClosingServer(
                url -> Json.write(Map.of("access_token", "t", "instance_url", url, "records", List.of())))) {
            for (String tenant : List.of("acme", "globex")) {
                credentials.put(tenant, SalesforceCredentials.of(server.url(), "app", LoopbackOrg.SECRET));

                assertThat(ask(tool, tenant, Map.of("name", "Bakery")).error()).isFalse();
            }
            assertThat(server.requests())
                    .map(line -> line.substring(0, 4).strip())
                    .containsExactly("POST", "GET", "POST", "GET");
        }
    }

    @Test
    void fieldsCanBeRenamedAddedAndDropped() {
        Tool custom = builder.field("accountManager", "owner.name")
                .field("owner", "Owner.Name")
                .withoutField("tier")
                .build();

        assertThat(ask(custom, "acme", Map.of("businessId", "B-7", "name", "")).content())
                .contains("\"accountManager\":\"Owner One\"", "\"owner\":\"Owner One\"")
                .doesNotContain("tier");
        assertThat(ask(builder.field("tier", "Nope__c").build(), "acme", Map.of("businessId", "B-7"))
                        .content())
                .contains("INVALID_FIELD", "field names");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "O'Neil & Söhne + 100%_#?",
                "x' OR Name != '",
                "back\\",
                "\\' OR Id != '",
                "two\nlines \"quoted\""
            })
    void aNameStaysAName(String name) {
        addAccounts(name, 1);
        assertThat(Json.parse(byName(name)).findValuesAsText("name")).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, false", "20, 20, false", "50, 20, true"})
    void followsPagesUpToTheCap(int matching, int shown, boolean truncated) {
        addAccounts("Chain", matching);

        JsonNode answer = Json.parse(byName("Chain"));

        assertThat(answer.findValuesAsText("id")).hasSize(shown).doesNotHaveDuplicates();
        assertThat(answer.get("truncated").asBoolean()).isEqualTo(truncated);
    }

    @Test
    void keepsATokenUntilItExpiresEvenBetweenPages() {
        addAccounts("Chain", 10);
        byName("Chain");
        byName("Chain");
        assertThat(org.logins).hasValue(1);

        org.tokensLastOnePage = true;
        assertThat(Json.parse(byName("Chain")).get("accounts")).hasSize(10);
        assertThat(org.logins).hasValue(2);
    }

    @Test
    void renewsOnlyOnceAndNotForASpentAllowance() {
        org.overLimit = true;
        assertThat(byName("Any")).contains("403 REQUEST_LIMIT_EXCEEDED");
        assertThat(org.logins).hasValue(1);

        org.refusesEveryToken = true;
        assertThat(byName("Any")).contains("401 INVALID_SESSION_ID");
        assertThat(org.logins).hasValue(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 503})
    void aWaitTooLongForAnIntIsAnOrdinaryRefusal(int status) {
        org.busyStatus = status;

        assertThat(byName("Any")).contains("HTTP " + status + " SERVER_UNAVAILABLE");
        FakeToolContext context = FakeToolContext.builder().tenant("acme").build();
        assertThatThrownBy(() -> tool.call(Json.object().put("name", "Any"), context))
                .isInstanceOf(PassingFault.class);
    }

    @Test
    void eachTenantSeesItsOwnOrgAndATokenGoesNowhereElse() throws IOException {
        try (LoopbackOrg other = new LoopbackOrg()) {
            credentials.put("globex", SalesforceCredentials.of(other.url(), "app", LoopbackOrg.SECRET));
            assertThat(byName("Made-up Bakery")).contains("Gold");

            assertThat(ask(tool, "globex", Map.of("name", "Made-up Bakery")).content())
                    .contains("\"accounts\":[]");
            assertThat(ask(tool, "initech", Map.of("name", "Made-up Bakery")).content())
                    .contains("not connected");

            addAccounts("Chain", 10);
            org.nextPagePrefix = other.url();
            assertThat(byName("Chain")).contains("was not fetched");
        }
    }

    @Test
    void aChangedSecretTakesEffectAndIsNeverQuoted() {
        byName("Any");
        credentials.put("acme", SalesforceCredentials.of(org.url(), "app", "wrong-secret"));

        assertThat(byName("Any") + credentials)
                .contains("the login: HTTP 400 invalid_client")
                .doesNotContain("wrong-secret");
    }

    @Test
    void badQuestionsAndSettingsAreNamed() {
        assertThat(ask(tool, "acme", Map.of()).content()).contains("exactly one");
        assertThat(ask(tool, "acme", Map.of("name", "A", "businessId", "B")).content())
                .contains("exactly one");
        assertThat(ask(tool, "acme", Map.of("accountId", "42")).content()).contains("15 or 18");
        assertThat(org.logins).hasValue(0);
        assertThatThrownBy(() -> builder.field("tier", "Id FROM User")).hasMessageContaining("API name");
        assertThatThrownBy(() -> SalesforceCredentials.of("http://acme.example", "a", "b"))
                .hasMessageContaining("https");
    }
}
