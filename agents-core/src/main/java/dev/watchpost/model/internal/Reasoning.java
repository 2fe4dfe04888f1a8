package dev.watchpost.model.internal;

import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the reasoning out of a final answer, where a server has left it in the text. Only markup around the answer
 * counts: a tag within it may be quoted from a ticket, and stays.
 */
public final class Reasoning {
    private static final String TAG = "(?:\\w+:)?(?:think|thinking|thought|reasoning)";

    /** @param first the char that both tags start with, which is far cheaper to look for than they are */
    private record Markup(char first, Pattern open, Pattern close) {
        Markup(char first, String open, String close) {
            this(
                    first,
                    Pattern.compile(open, Pattern.CASE_INSENSITIVE),
                    Pattern.compile(close, Pattern.CASE_INSENSITIVE));
        }

        boolean isIn(String text) {
            return text.indexOf(first) >= 0
                    && (close.matcher(text).find() || open.matcher(text).find());
        }
    }

    private static final List<Markup> MARKUP = List.of(
            new Markup('<', "<" + TAG + ">", "</" + TAG + ">"),
            new Markup('[', "\\[THINK]", "\\[/THINK]"),
            new Markup('◁', "◁think▷", "◁/think▷"),
            new Markup('<', "<\\|channel>thought", "<channel\\|>"),
            new Markup('<', "<\\|channel\\|>analysis<\\|message\\|>", "<\\|channel\\|>final<\\|message\\|>"));

    private Reasoning() {}

    /**
     * The reply with only its answer as its text. A reply that calls tools is left whole, since it goes back to the
     * model and to nobody else.
     *
     * @throws dev.watchpost.model.ModelException if the reasoning never ends, so that there is no answer
     */
    public static ChatReply removed(ChatReply reply) {
        Message.Assistant said = reply.message();
        if (reply.stopReason() != StopReason.END || !said.toolCalls().isEmpty()) {
            return reply;
        }
        String answer = said.text();
        for (Markup markup : MARKUP) {
            if (markup.isIn(answer)) {
                answer = withoutTrailing(markup, withoutUnopened(markup, withoutLeading(markup, answer)));
            }
        }
        return answer.equals(said.text())
                ? reply
                : ChatReply.of(
                        new Message.Assistant(answer.strip(), List.of(), said.providerData()),
                        StopReason.END,
                        reply.usage());
    }

    private static String withoutLeading(Markup markup, String text) {
        Matcher open = markup.open.matcher(text);
        Matcher close = markup.close.matcher(text);
        int done = 0;
        while (open.region(pastSpace(text, done), text.length()).lookingAt()) {
            if (!close.find(open.end())) {
                throw FinishReasons.garbled("its reasoning never ends");
            }
            done = close.end();
        }
        return text.substring(done);
    }

    /** Some templates write the opening tag into the prompt, so that the reply has only the closing one. */
    private static String withoutUnopened(Markup markup, String text) {
        Matcher close = markup.close.matcher(text);
        if (!close.find() || markup.open.matcher(text).region(0, close.start()).find() || holdsJson(text)) {
            return text;
        }
        String rest = text.substring(close.end());
        return !isMention(text, close.start()) || rest.startsWith("\n") || isJson(rest) ? rest : text;
    }

    private static String withoutTrailing(Markup markup, String text) {
        Matcher open = markup.open.matcher(text);
        Matcher close = markup.close.matcher(text);
        if (!open.find() || !close.find(open.end()) || pastSpace(text, close.end()) < text.length()) {
            return text;
        }
        String answer = text.substring(0, open.start());
        return !isMention(text, open.start()) || isJson(answer) ? answer : text;
    }

    /** Whether the tag stands in a sentence or in quotes, as one does that the text is about. */
    private static boolean isMention(String text, int tag) {
        return tag > 0 && " `\"'“‘(".indexOf(text.charAt(tag - 1)) >= 0;
    }

    private static boolean holdsJson(String text) {
        return isJson(text)
                || (text.stripLeading().startsWith("```")
                        && text.stripTrailing().endsWith("```"));
    }

    private static boolean isJson(String text) {
        return JsonLimits.parseReply(text).isContainerNode();
    }

    private static int pastSpace(String text, int from) {
        int index = from;
        while (index < text.length() && Character.isWhitespace(text.charAt(index))) {
            index++;
        }
        return index;
    }
}
