:param {skill: "SQL", limit: 10};
// The skills that open jobs most often ask for beside this one.
MATCH (a:Skill) WHERE a.id = $skill OR toLower(a.label) = toLower($skill)
MATCH (a)<-[:requires_skill]-(j:Job)-[:requires_skill]->(b:Skill)
WHERE j.open AND coalesce(j.closes >= date(), true)
RETURN b.label AS skill, count(j) AS jobs ORDER BY jobs DESC, skill LIMIT $limit;
