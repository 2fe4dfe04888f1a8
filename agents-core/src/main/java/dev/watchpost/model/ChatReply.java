package dev.watchpost.model;

/** A model's whole reply, why it stopped, and what it used. */
public record ChatReply(Message.Assistant message, StopReason stopReason, Usage usage) {}
