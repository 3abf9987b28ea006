:param {user: "user_99", job: "job_1"};
// Each skill that a job asks for, and whether the person has it.
MATCH (u:User {id: $user}), (j:Job {id: $job})-[wanted:requires_skill]->(s:Skill)
WHERE j.open AND coalesce(j.closes >= date(), true)
OPTIONAL MATCH (u)-[held:has_skill]->(s)
RETURN s.label AS skill, held IS NOT NULL AS held, coalesce(wanted.essential, true) AS essential, held.evidence AS evidence
ORDER BY held DESC, essential DESC, skill;
