package dev.watchpost.salesforce;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.tool.Tool;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Builds {@code salesforce_account {businessId | accountId | name}}, a read-only look-up of an account's tier and the
 * people who look after it. The model gives a value and never SOQL. The tool is thread-safe.
 *
 * <p>Each tenant has its own token, which is renewed once when a request answers 401. Errors hold Salesforce's code and
 * none of its text.
 */
public final class SalesforceAccountTool {
    private SalesforceAccountTool() {}

    /**
     * Starts the tool.
     *
     * @param credentialsOfTenant asked on every call, so a changed secret takes effect at once; empty for a tenant with
     *     no org
     */
    public static Builder builder(Function<String, Optional<SalesforceCredentials>> credentialsOfTenant) {
        return new Builder(requireNonNull(credentialsOfTenant, "credentialsOfTenant"));
    }

    /** Builds the tool. A bad setting throws {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private static final Pattern FIELD = Pattern.compile("[A-Za-z]\\w*(\\.[A-Za-z]\\w*){0,5}");

        private final Function<String, Optional<SalesforceCredentials>> credentials;
        private final Map<String, String> fields = new LinkedHashMap<>();
        private String businessIdField = "AccountNumber";
        private String apiVersion = "63.0";
        private Duration timeout = Duration.ofSeconds(20);

        private Builder(Function<String, Optional<SalesforceCredentials>> credentials) {
            this.credentials = credentials;
            fields.put("tier", "Tier__c");
            fields.put("accountManager", "Account_Manager__r.Name");
            fields.put("accountExecutive", "Account_Executive__r.Name");
            fields.put("growthManager", "Growth_Manager__r.Name");
        }

        /**
         * Shows a field of Account, or of a related record, under a label. The labels to start with are {@code tier}
         * ({@code Tier__c}), {@code accountManager} ({@code Account_Manager__r.Name}), {@code accountExecutive}
         * ({@code Account_Executive__r.Name}) and {@code growthManager} ({@code Growth_Manager__r.Name}).
         */
        public Builder field(String label, String apiName) {
            if (Set.of("id", "name", "url").contains(label)) {
                throw new InvalidInputException("field " + label, "is always shown; choose another label");
            }
            fields.put(label, checked("field " + label, apiName));
            return this;
        }

        /** Leaves out a field that the org does not have. */
        public Builder withoutField(String label) {
            if (fields.remove(label) == null) {
                throw new InvalidInputException("withoutField", label + " is not one of " + fields.keySet());
            }
            return this;
        }

        /** Names the text field that holds the host's own id of a business; {@code AccountNumber} by default. */
        public Builder businessIdField(String apiName) {
            businessIdField = checked("businessIdField", apiName);
            return this;
        }

        /** Sets the REST API's version; {@code 63.0} by default. */
        public Builder apiVersion(String version) {
            if (!version.matches("\\d+\\.\\d")) {
                throw new InvalidInputException("apiVersion", "must be written like 63.0");
            }
            apiVersion = version;
            return this;
        }

        /** Sets the limit for each HTTP request; 20 seconds by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.toMillis() < 1 || timeout.toHours() > 0) {
                throw new InvalidInputException("timeout", "must be positive and under an hour");
            }
            this.timeout = timeout;
            return this;
        }

        /** The tool. It opens no connection until it is called. */
        public Tool build() {
            AccountLookup lookup = new AccountLookup(
                    credentials, new RestClient(apiVersion, timeout), new LinkedHashMap<>(fields), businessIdField);
            String description =
                    "Looks up Salesforce accounts by exactly one of businessId, accountId and name. Gives each one's "
                            + String.join(
                                    ", ",
                                    Stream.concat(Stream.of("name", "url"), fields.keySet().stream())
                                            .toList())
                            + ".";
            return Tool.of("salesforce_account", description, AccountLookup.Input.class, lookup::find)
                    .withEffect(Tool.Effect.NONE);
        }

        private static String checked(String setting, String apiName) {
            if (!FIELD.matcher(apiName.strip()).matches()) {
                throw new InvalidInputException(setting, "must be a field's API name, such as Tier__c or Owner.Name");
            }
            return apiName.strip();
        }
    }
}
