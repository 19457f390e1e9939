/* The recorder's calls, as each language spells them. */
#include "engine/emit/recorder/recorder.h"

#include "engine/emit/recorder/jumps.h"
#include "engine/emit/recorder/owner.h"

/* Two members of one object are two owners. */
static guint
hash_member (const SwOwner *owner)
{
  return *owner->member != '\0' ? g_str_hash (owner->member) % G_MAXINT16 : 0;
}

static void
prepare_c (SwExec *exec, const SwOwner *owner)
{
  SwWriter *writer = exec->writer;

  if (owner->kind == SW_OWNER_UNKNOWN)
    sw_writer_set (writer, "owner", "0");
  else if (owner->kind == SW_OWNER_UNDECLARED)
    sw_writer_set (writer, "owner", "STATEWALK_IF_MEMBER ((%s))", owner->object);
  else
    sw_writer_set (writer, "owner", "STATEWALK_ADDRESS ((%s)) ^ (statewalk_bits) %u << 48",
                   owner->object, hash_member (owner));
  sw_writer_set (writer, "record", "statewalk_note (&_sw_call,");
  sw_writer_set (writer, "record_step", "statewalk_step (&_sw_call,");
  sw_writer_set (writer, "record_save", "statewalk_save (&_sw_call);");
  sw_writer_set (writer, "position", "STATEWALK_POSITION ($p)");
  sw_writer_set (writer, "recorded_key", "(statewalk_long) $key");
  sw_writer_set (writer, "end_position", "STATEWALK_POSITION ($last)");
  sw_writer_set (writer, "record_init", "statewalk_init ($fingerprint, $owner, $cs);");
  sw_writer_set (writer, "record_enter",
                 "statewalk_enter (&_sw_call, $fingerprint, $owner, $cs, $position, "
                 "$end_position);");
  exec->record_unread =
      "while (_sw_call.sw_unread < $position + ($has_failed ? $keys_after_failure : 0)\n"
      "       && statewalk_has_unread (&_sw_call, $position, $end_position)) {\n"
      "  statewalk_note_unread (&_sw_call, (statewalk_long) $p[_sw_call.sw_unread - $position]);\n"
      "}\n";
}

/* A local variable has no identity, so `write init` makes an object to stand for it. */
static void
prepare_ruby (SwExec *exec, const SwOwner *owner)
{
  SwWriter *writer = exec->writer;
  gboolean is_local = owner->kind == SW_OWNER_LOCAL || owner->kind == SW_OWNER_FRESH;

  if (is_local)
    sw_writer_set (writer, "owner", "(defined?(_sw_parser) ? _sw_parser.__id__ : 0)");
  else if (owner->kind == SW_OWNER_UNKNOWN
           || (*owner->member == '\0' && g_str_has_suffix (owner->object, "]")))
    sw_writer_set (writer, "owner", "0");
  else if (*owner->member != '\0')
    sw_writer_set (writer, "owner", "%s.__id__ ^ %u << 48", owner->object, hash_member (owner));
  else
    sw_writer_set (writer, "owner", "%s", *owner->object == '$' ? "1" : "__id__");
  sw_writer_set (writer, "record", "_sw_call.note(");
  sw_writer_set (writer, "record_step", "_sw_call.step(");
  sw_writer_set (writer, "record_save", "_sw_call.save");
  sw_writer_set (writer, "position", "$p");
  /* A state with no transitions never reads its key, and so there may be none. */
  sw_writer_set (writer, "recorded_key", "($key rescue 0)");
  sw_writer_set (writer, "record_init", "%s::StatewalkCall$version.new($fingerprint, $owner, $cs)",
                 is_local ? "_sw_parser = ::Object.new; " : "");
  sw_writer_set (writer, "record_enter",
                 "_sw_call = ::StatewalkCall$version.new($fingerprint, $owner, $cs, $p, $last)");
  exec->record_unread = "_sw_call.note_unread($data, $p, $pe, $has_failed)\n";
}

void
sw_recorder_prepare (SwExec *exec, const SwSegment *segments, guint n_segments,
                     const SwSegment *statement)
{
  SwWriter *writer = exec->writer;
  gboolean is_ruby = exec->machine->host == SW_HOST_RUBY;
  gboolean is_init = g_str_equal (statement->command, "init");
  g_autofree char *fingerprint = NULL;
  g_autoptr (SwScope) scope = NULL;
  g_auto (SwOwner) owner = { 0 };

  if (!is_init && !g_str_equal (statement->command, "exec"))
    return;
  fingerprint = sw_machine_dup_fingerprint (exec->machine);
  fingerprint[SW_RECORDING_FINGERPRINT_LENGTH] = '\0';
  sw_writer_set (writer, "fingerprint", "\"%s\"", fingerprint);
  scope = sw_scope_new (segments, n_segments, statement, exec->machine->host);
  owner = sw_owner_find (scope, sw_writer_get (writer, "cs"), is_init);
  sw_writer_set (writer, "last", "%s", sw_writer_get (writer, exec->has_no_end ? "p" : "pe"));
  (is_ruby ? prepare_ruby : prepare_c) (exec, &owner);
  if (owner.kind == SW_OWNER_FRESH)
    sw_writer_set (writer, "record_enter", "$record_init%s $record_enter", is_ruby ? ";" : "");
  if (is_ruby || is_init)
    return;

  exec->host_jumps = sw_host_jumps_new (exec, scope, segments, n_segments);
  sw_writer_set (writer, "buffer_end", "%s",
                 exec->has_no_end ? "_sw_call.sw_pe" : sw_writer_get (writer, "end_position"));
  if (sw_host_jumps_may_enter (exec->host_jumps))
    exec->record_late_enter =
        "if (!statewalk_goes_on (&_sw_call, $event_state, $position, $buffer_end)) {\n"
        "  statewalk_enter (&_sw_call, $fingerprint, $owner, $event_state, $position, "
        "$end_position);\n"
        "}\n";
}

void
sw_recorder_finish (SwExec *exec)
{
  g_clear_pointer (&exec->host_jumps, sw_host_jumps_free);
}
