package dev.watchpost.conversation.internal;

import dev.watchpost.conversation.SectionInfo;
import dev.watchpost.conversation.SectionInfo.Access;
import dev.watchpost.internal.Text;
import dev.watchpost.model.PromptSection;
import dev.watchpost.routing.RoutingCase;
import dev.watchpost.routing.RoutingHost;
import java.util.ArrayList;
import java.util.List;

/** The sections that a behaviour renders, in the order that they are rendered. */
public enum Section {
    IDENTITY("Who you are", Access.FIXED, "Who the agent is and whom it speaks for."),
    LANGUAGE("Language", Access.FIXED, "Which language it answers in."),
    SERVICES("Services", Access.FIXED, "What the company offers."),
    TRIAGE("Triage", Access.FIXED, "How it works out what a contact wants."),
    DETECT(
            "A special case",
            Access.EDITABLE,
            "How it recognises this case, and the case's content. Absent while the case is disabled."),
    LEAD_CAPTURE("Lead capture", Access.FIXED, "How it asks for a contact's details."),
    BOUNDARIES("Boundaries", Access.LOCKED, "What it never does, whatever else it is told."),
    TONE("Tone", Access.FIXED, "How it sounds, unless the content says otherwise."),
    CONTENT(
            "Instructions for this case",
            Access.EDITABLE,
            "The operator's content: the company's, then the case's, then the branch's."),
    COMMENT_CONTENT("Moderation policy", Access.EDITABLE, "The operator's content for the comment lane."),
    MODERATION(
            "Moderating a comment", Access.LOCKED, "The three actions on a public comment, and the form of the reply.");

    /** What the runtime puts around these in a turn. */
    private static final List<SectionInfo> BEFORE = List.of(
            new Line(
                    "instructions",
                    Access.EDITABLE,
                    "The answering agent's name and instructions, from its definition."),
            new Line("tool:*", Access.FIXED, "The guidance of each tool that the answering agent has."),
            new Line("skills", Access.EDITABLE, "The skills that the answering agent can read."));

    private static final List<SectionInfo> AFTER = List.of(
            new Line(
                    "core-memory", Access.EDITABLE, "The answering agent's core memory, which all its contacts share."),
            new Line(
                    "facts",
                    Access.FIXED,
                    "Whether the contact has written before, whether it is after hours, and the known slots."));

    private final String heading;
    private final Access access;
    private final String description;

    Section(String heading, Access access, String description) {
        this.heading = heading;
        this.access = access;
        this.description = description;
    }

    PromptSection with(String text) {
        return named(sectionName(), text);
    }

    /** There is one {@link #DETECT} section for each case that the model detects. */
    static PromptSection detecting(String caseKey, String text) {
        return DETECT.named(detectName(caseKey), text);
    }

    private static String detectName(String caseKey) {
        return Text.name(DETECT) + ":" + caseKey;
    }

    private String sectionName() {
        return Text.name(this).replace('_', '-');
    }

    private PromptSection named(String name, String text) {
        return new PromptSection(name, "## " + heading + "\n" + text, true);
    }

    static List<SectionInfo> inventory(RoutingHost host) {
        List<SectionInfo> inventory = new ArrayList<>(BEFORE);
        for (Section section : values()) {
            List<String> names = section != DETECT
                    ? List.of(section.sectionName())
                    : host.builtIns().stream()
                            .filter(each -> each.kind() == RoutingCase.Kind.MODEL_DETECTED)
                            .map(each -> detectName(each.key()))
                            .toList();
            names.forEach(name -> inventory.add(new Line(name, section.access, section.description)));
        }
        inventory.addAll(AFTER);
        return List.copyOf(inventory);
    }

    private record Line(String name, Access access, String description) implements SectionInfo {}
}
