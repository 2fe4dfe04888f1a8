package dev.watchpost.dispatch.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    private final Redactor redactor =
            new Redactor(List.of(" Ann.Lee@example.com ", "José Núñez", "5551234", "Иванов", "alert"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann.lee@example.com",
                "ANN.LEE@EXAMPLE.COM",
                "ann\\.lee\\@example\\.com",
                "ann.lee%40example.com",
                "JOSÉ  NÚÑEZ",
                "Jose\u0301 Nu\u0301n\u0303ez",
                "Jos\\u00e9\\nN\\u00FA\\u00f1ez",
                "Jos%C3%A9+N%C3%BA%C3%B1ez",
                "ИВАНОВ"
            })
    void findsEachSpellingAndHasAClueToIt(String spelling) {
        assertThat(redactor.inText("From " + spelling + ", today")).isEqualTo("From [erased], today");
        assertThat(redactor.clues().stream().filter(clue -> clue.isEmpty() == spelling.startsWith("И")))
                .anyMatch(spelling.toLowerCase(Locale.ROOT)::contains);
    }

    @Test
    void keepsTheShapeOfJson() {
        assertThat(redactor.inJson("""
                {"kind":"alert","alert":"An alert","phone":5551234,"count":155512340,"subject":"Re: ann.lee@example.com",
                 "link":"https://desk/?q=ann.lee%40example.com","by":{"ann.lee@example.com":[1]}}""")).isEqualTo("""
                {"kind":"alert","alert":"An [erased]","phone":"[erased]","count":155512340,"subject":"Re: [erased]","by":{"[erased]":[1]}}""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  Bo  ", "RASE"})
    void refusesATextThatWouldTakeTooMuch(String text) {
        assertThatThrownBy(() -> new Redactor(List.of(text))).isInstanceOf(InvalidInputException.class);
    }
}
