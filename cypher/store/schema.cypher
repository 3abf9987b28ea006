CREATE CONSTRAINT careerkg_graph IF NOT EXISTS FOR (n:CareerKG) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_user IF NOT EXISTS FOR (n:User) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_job IF NOT EXISTS FOR (n:Job) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_skill IF NOT EXISTS FOR (n:Skill) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_occupation IF NOT EXISTS FOR (n:Occupation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_skill_group IF NOT EXISTS FOR (n:SkillGroup) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_isco_group IF NOT EXISTS FOR (n:IscoGroup) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_model IF NOT EXISTS FOR (n:Model) REQUIRE n.version IS UNIQUE;
CREATE CONSTRAINT careerkg_lease IF NOT EXISTS FOR (n:TrainingLease) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT careerkg_erasure IF NOT EXISTS FOR (n:Erasure) REQUIRE n.digest IS UNIQUE;
CREATE INDEX careerkg_user_revision IF NOT EXISTS FOR (n:User) ON n.revision;
CREATE INDEX careerkg_job_revision IF NOT EXISTS FOR (n:Job) ON n.revision;
CREATE INDEX careerkg_skill_origin IF NOT EXISTS FOR (n:Skill) ON n.origin;
CREATE INDEX careerkg_occupation_origin IF NOT EXISTS FOR (n:Occupation) ON n.origin;
CREATE INDEX careerkg_ranking_user IF NOT EXISTS FOR (n:ServedRanking) ON n.user;
CREATE INDEX careerkg_ranking_time IF NOT EXISTS FOR (n:ServedRanking) ON n.at;
CREATE VECTOR INDEX user_embedding IF NOT EXISTS FOR (n:User) ON n.embedding
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.hnsw.m`: 8, `vector.hnsw.ef_construction`: 40}};
CREATE VECTOR INDEX job_embedding IF NOT EXISTS FOR (n:Job) ON n.embedding
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.hnsw.m`: 8, `vector.hnsw.ef_construction`: 40}};
CREATE INDEX careerkg_job_advert IF NOT EXISTS FOR (n:Job) ON n.advert;
CREATE INDEX careerkg_employer IF NOT EXISTS FOR (n:Employer) ON n.careerkg_id;
CREATE INDEX careerkg_requirement IF NOT EXISTS FOR (n:Requirement) ON n.careerkg_id;
CREATE INDEX careerkg_role IF NOT EXISTS FOR (n:Role) ON n.careerkg_id;
CREATE INDEX careerkg_course IF NOT EXISTS FOR (n:Course) ON n.careerkg_id;
CREATE INDEX careerkg_wording IF NOT EXISTS FOR ()-[r:requires_skill]-() ON r.wording;
CREATE CONSTRAINT careerkg_account IF NOT EXISTS FOR (n:CareerKGAccount) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT careerkg_secret IF NOT EXISTS FOR (n:CareerKGSecret) REQUIRE n.digest IS UNIQUE;
CREATE INDEX careerkg_audit_user IF NOT EXISTS FOR (n:CareerKGAudit) ON n.digest;
CREATE INDEX careerkg_audit_time IF NOT EXISTS FOR (n:CareerKGAudit) ON n.at;
CREATE INDEX careerkg_user_counsellor IF NOT EXISTS FOR (n:User) ON n.counsellor;
CREATE FULLTEXT INDEX job_words IF NOT EXISTS FOR (n:Job) ON EACH [n.id, n.title, n.employer, n.location, n.city, n.description]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};
