%%{ machine m; alphtype int; main := ([a-z] | 70000..80000)+; }%%
=begin
The comment below still comes before all code.
=end
# frozen_string_literal: true
class Parser
  %% write data;

  def self.run(data)
    %%{ write init; write exec; }%%
    [cs >= m_first_final, p]
  end

  # Ragel's own tables need this.
  instance_variables.each { |name| Ractor.make_shareable(instance_variable_get(name)) }
end
ractor = Ractor.new { [Parser.run("abc"), Parser.run([97, 70000, 80001]), "text".frozen?] }
puts (ractor.respond_to?(:value) ? ractor.value : ractor.take).inspect
