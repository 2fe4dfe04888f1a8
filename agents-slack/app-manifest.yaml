# Paste this at api.slack.com/apps, under "Create New App" and "From a manifest".
display_information:
  name: Watchpost
  description: Posts alerts, digests and approval requests from Watchpost's agents.
features:
  bot_user:
    display_name: Watchpost
  app_home:
    # Direct messages fail without this tab.
    messages_tab_enabled: true
    messages_tab_read_only_enabled: true
oauth_config:
  scopes:
    bot:
      # To post and to update.
      - chat:write
      # To open a direct message.
      - im:write
      # To find a message whose reply was lost, and a channel by its name.
      - channels:history
      - groups:history
      - im:history
      - channels:read
      - groups:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  # For agents that wake on Slack's messages. These need no further scope.
  # event_subscriptions:
  #   bot_events: [message.channels, message.groups]
